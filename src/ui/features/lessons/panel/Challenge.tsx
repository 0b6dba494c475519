import { Circle, Flag, Lightbulb, RotateCcw, SquareTerminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isCommitted } from '../../../../homework/formats';
import type { Challenge as Block } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { focusConsole } from '../../../state/transcript';
import { useLesson } from '../../../state/lesson';
import { commit, useStanding } from '../sitting';
import { comeBack, proceed } from '../teaching';
import { lessonText } from '../text';
import { stopChecking } from '../watch';
import { Card, Outcome } from './Card';
import { Prose } from '../Prose';
import { Script } from './Script';

function Goals(): ReactNode {
  const text = useText(lessonText);
  const goals = useLesson((state) => state.goals) ?? [];
  const missing = goals.filter(({ met }) => !met);
  return (
    goals.length > 0 && (
      <div className="goals">
        <p className="soft card-note">
          {text.stillMissing}
          {goals.length > 1 && <span>{text.goalsMet(goals.length - missing.length, goals.length)}</span>}
        </p>
        <ul>
          {missing.map((goal) => (
            <li key={goals.indexOf(goal)}>
              <Circle size="0.95em" aria-hidden />
              <Prose prose={goal.missing} />
            </li>
          ))}
        </ul>
      </div>
    )
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Help({ block }: { block: Block }): ReactNode {
  const text = useText(lessonText);
  const checking = useLesson((state) => state.checking);
  const [shown, setShown] = useState<'hint' | 'solution' | null>(null);
  const standing = useStanding(block);
  const withheld = standing !== null && !isCommitted(standing);
  const toggle = (what: 'hint' | 'solution'): void => setShown(shown === what ? null : what);
  return (
    <>
      <button type="button" className="text-link card-skip" onClick={focusConsole}>
        <SquareTerminal size="1.1em" aria-hidden />
        {text.typeIt}
      </button>
      {standing && !withheld && (
        <p className="soft card-note">{standing.gaveUp ? text.gaveUp : text.solvedBefore}</p>
      )}
      <div className="card-row">
        {block.hint.length > 0 && (
          <Button
            icon={Lightbulb}
            label={text.hint}
            aria-expanded={shown === 'hint'}
            onClick={() => {
              commit(block, { hinted: true });
              toggle('hint');
            }}
          />
        )}
        <Button
          label={withheld ? text.giveUp : text.solution}
          aria-expanded={shown === 'solution'}
          onClick={() => toggle('solution')}
        />
        <Button look="quiet" icon={RotateCcw} label={text.startOver} onClick={comeBack} />
      </div>
      {shown && (
        <div key={shown} ref={bringIntoView} className="card-help">
          {shown === 'hint' && <Prose prose={block.hint} />}
          {shown === 'solution' && !withheld && <Script script={block.script} onRun={() => proceed()} />}
          {shown === 'solution' && withheld && (
            <div className="card-row">
              <p className="card-note">{text.giveUpCost}</p>
              <Button label={text.giveUpSure} onClick={() => commit(block, { gaveUp: true })} />
            </div>
          )}
        </div>
      )}
      {checking && (
        <div className="card-row slow">
          <span className="soft">{text.checking}</span>
          <Button label={text.stop} onClick={stopChecking} />
        </div>
      )}
    </>
  );
}

interface Props {
  block: Block;
  waiting: boolean;
  /** By the learner, and not by the solution. */
  solved: boolean;
}

export function Challenge({ block, waiting, solved }: Props): ReactNode {
  const text = useText(lessonText);
  return (
    <Card kind="challenge" icon={Flag} title={text.challenge} waiting={waiting}>
      <Prose prose={block.task} />
      <div className="card-result" role="status">
        {waiting && <Goals />}
        {!waiting && !solved && <Script script={block.script} />}
        {!waiting && (
          <Outcome
            kind={solved ? 'right' : 'answer'}
            heading={solved ? text.solved : text.bySolution}
            prose={block.why}
          />
        )}
      </div>
      {waiting && <Help block={block} />}
    </Card>
  );
}
