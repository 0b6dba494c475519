import { GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LabFrame, Violation } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { holdClock } from '../../state/clock';
import { useLesson } from '../../state/lesson';
import { useRun } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { openLesson, start } from './actions';
import { Cards } from './Cards';
import { Code } from './Code';
import { Comparison } from './Comparison';
import { Counts, Facts, Verdict } from './Findings';
import { Lanes } from './Lanes';
import { Segments } from './Segments';
import { Steps } from './Steps';
import { labText, useSay } from './text';
import { Toolbar } from './Toolbar';
import styles from './lab.module.css';

type Pane = 'lanes' | 'steps' | 'compare';

function Lab({ frame }: { frame: LabFrame }): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const { card, version, byHand, running, defeated } = frame;
  // What is said of a version would give away a lesson's answers.
  const inLesson = useLesson((state) => state.open);
  const [pane, setPane] = useState<Pane>(byHand ? 'steps' : 'lanes');
  const [opened, setOpened] = useState<Violation | null>(null);
  const violation =
    frame.violations.find(({ at, count }) => at === opened?.at && count === opened.count) ?? null;
  const open = (chosen: Violation | null): void => {
    setOpened(chosen);
    setPane('steps');
  };
  const panes: Pane[] = byHand ? ['steps', 'compare'] : ['lanes', 'steps', 'compare'];

  const unattended = useRun(({ moment }) => moment !== null) || (running && !byHand);
  useEffect(() => {
    if (!unattended) holdClock('paused');
  }, [unattended]);

  return (
    <div className={styles.lab} data-view="lab" data-running={running}>
      <header className={styles.head}>
        <h2 title={say(card.problem)}>{say(card.title)}</h2>
        <Segments
          label={text.version}
          options={card.versions.map(({ id, label }) => [id, say(label)])}
          value={version}
          onChange={(id) => void start(card, { ...frame, version: id })}
        />
        {!inLesson && (
          <>
            <Button look="quiet" icon={GraduationCap} label={text.lesson} onClick={() => openLesson(card)} />
            <p>
              {say(card.versions.find(({ id }) => id === version)!.about)}{' '}
              {defeated.length > 0 && (
                <strong>{text.defeated(defeated.map((name) => say(card.counts[name]!.label)))}</strong>
              )}
            </p>
          </>
        )}
      </header>
      <Code frame={frame} />
      <section className={styles.results}>
        <Counts frame={frame} />
        <div className={styles.sheet}>
          <div className={styles.sheetHead}>
            <Segments
              label={text.pane}
              options={panes.map((name) => [name, text.panes[name]])}
              value={pane}
              onChange={(name) => {
                setOpened(null);
                setPane(name);
              }}
            />
            <Facts facts={frame.facts} />
          </div>
          {pane === 'lanes' && <Lanes frame={frame} onOpen={open} />}
          {pane === 'steps' && <Steps frame={frame} violation={violation} />}
          {pane === 'compare' && <Comparison frame={frame} />}
          {pane !== 'compare' && <Verdict frame={frame} opened={violation} onOpen={open} />}
        </div>
      </section>
      <Toolbar frame={frame} />
    </div>
  );
}

export function LabView({ frames: { lab: frame } }: ViewProps): ReactNode {
  if (frame === undefined) return null;
  return frame ? <Lab key={`${frame.lab} ${frame.byHand}`} frame={frame} /> : <Cards />;
}
