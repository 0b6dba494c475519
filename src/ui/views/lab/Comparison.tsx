import { type ReactNode, useEffect, useState } from 'react';
import type { LabComparison, LabFrame } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { ask } from '../../state/connection';
import { useRun } from '../../state/store';
import { work } from '../../state/work';
import { editorText } from './editor/text';
import { amount, verdictOf } from './Findings';
import { labText, useSay } from './text';
import styles from './lab.module.css';

/** Undefined while the versions run, and null if that was stopped. */
type Answer = LabComparison | null | undefined;

async function compare(): Promise<Answer> {
  let answer: Answer = null;
  await work('compare', async () => void (answer = await ask((world) => world.compareLab())));
  return answer;
}

function Table({
  frame: { card, version, promises },
  onRetry,
}: {
  frame: LabFrame;
  onRetry: () => void;
}): ReactNode {
  const text = useText(labText);
  const own = useText(editorText);
  const say = useSay();
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => void compare().then(setAnswer), []);
  if (answer === undefined) return <p>{text.comparing}</p>;
  if (answer === null) return <Button label={text.compare} onClick={onRetry} />;
  const counts = Object.entries(card.counts);
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">{text.version}</th>
            {counts.map(([name, { label }]) => (
              <th key={name} scope="col">
                {say(label)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {answer.versions.map((row, index) => (
            <tr key={row.id} data-version={row.id} aria-current={row.id === version}>
              <th scope="row">
                {row.edited
                  ? own.version(say(card.versions[index]!.label))
                  : say(card.versions[index]!.label)}
              </th>
              {row.fault?.fatal && (
                <td colSpan={counts.length} data-verdict="bad">
                  {own.stopped}
                </td>
              )}
              {!row.fault?.fatal &&
                counts.map(([name, count]) => (
                  <td
                    key={name}
                    data-verdict={verdictOf(
                      row.counts[name]!,
                      count,
                      !row.edited && promises[row.id]!.includes(name),
                    )}
                  >
                    {amount(row.counts[name]!, count)}
                  </td>
                ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>{text.compared(card.seconds, answer.seed)}</p>
    </>
  );
}

/** The versions run again whenever the controls or the run change. */
export function Comparison({ frame }: { frame: LabFrame }): ReactNode {
  const text = useText(labText);
  const epoch = useRun((session) => session.epoch);
  const [attempt, setAttempt] = useState(0);
  return (
    <div className={styles.comparison} role="region" aria-label={text.panes.compare} tabIndex={0}>
      <Table
        key={JSON.stringify([epoch, attempt, frame.controls, frame.source])}
        frame={frame}
        onRetry={() => setAttempt(attempt + 1)}
      />
    </div>
  );
}
