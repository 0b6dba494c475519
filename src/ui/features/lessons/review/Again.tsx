/** A prediction away from its lesson, with what led up to it. */
import { Eye, FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LessonBlock, Prediction, Verdict } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { NO_LESSON } from '../../../state/lesson';
import { beatId } from '../beats';
import type { Asked, Attempt } from '../kept/attempts';
import { addAttempt } from '../kept/progress';
import { start } from '../opening';
import { Commands, Question, Reveal } from '../panel/Prediction';
import { Lines } from '../panel/Script';
import { Prose } from '../Prose';
import { askAside, unavailable } from '../workers';
import { reviewText } from './text';
import { type Found, usePrediction } from './usePrediction';

const { version } = NO_LESSON;

const judge = (block: Prediction, guess: string): Promise<Verdict> =>
  askAside((lessons) => lessons.judge(block, guess));

/** Opens the lesson just after the prediction, where the stage shows what happened. */
export function seeResult(id: string, { page, beat }: Found, guess?: string): void {
  const guesses: [string, string][] = guess === undefined ? [] : [[beatId(page, beat), guess]];
  start({ id }, { version, page, beat: beat + 1, guesses });
}

const scriptsOf = (blocks: LessonBlock[]): string[] =>
  blocks.flatMap((block) => ('script' in block ? block.script : []));

function Commanded({ script }: { script: string }): ReactNode {
  return (
    script !== '' && (
      <div className="script">
        <Lines script={script} />
      </div>
    )
  );
}

/** Its page as far as the question. What earlier pages ran is folded, as a page's own set-up is. */
function Premise({ found: { lesson, page, block } }: { found: Found }): ReactNode {
  const text = useText(reviewText);
  const { setup, blocks } = lesson.pages[page]!;
  const earlier = lesson.pages.slice(0, page).flatMap((it) => [it.setup, ...scriptsOf(it.blocks)]);
  const before = [...earlier, setup].filter((script) => script !== '').join('\n');
  const above = blocks.slice(
    0,
    blocks.findIndex((it) => it === block),
  );
  return (
    <div className="premise">
      {before !== '' && (
        <details className="fold">
          <summary>{text.before}</summary>
          <Commanded script={before} />
        </details>
      )}
      {above.map((it) => {
        if (it.kind === 'prose') return <Prose key={it.line} prose={it.prose} />;
        return 'script' in it && <Commanded key={it.line} script={it.script} />;
      })}
      {block.cue && !above.some(({ kind }) => kind === 'prose') && <Prose prose={block.cue} />}
    </div>
  );
}

function Result({ block, guess }: { block: Prediction; guess: string }): ReactNode {
  const [verdict, setVerdict] = useState<Verdict>();
  useEffect(() => void judge(block, guess).then(setVerdict, unavailable), [block, guess]);
  return verdict && <Reveal block={block} waiting={false} guess={guess} verdict={verdict} />;
}

export function Again({ asked, attempt }: { asked: Asked; attempt: Attempt | undefined }): ReactNode {
  const text = useText(reviewText);
  const found = usePrediction(asked);
  useEffect(() => {
    if (found === 'gone') addAttempt(asked, 'gone');
  }, [found, asked]);
  if (typeof found === 'string') return <p className="soft">{text[found]}</p>;
  const { page, beat, block } = found;
  const guess = attempt?.guess;
  const onPicture = block.asking.by === 'click';
  function answer(given: string): void {
    judge(block, given).then(({ right }) => addAttempt(asked, right ? 'right' : 'wrong', given), unavailable);
  }
  return (
    <>
      <Premise found={found} />
      <div className="interview-question">
        <Prose prose={block.question} />
      </div>
      <Commands block={block} />
      {guess === undefined && !onPicture && <Question asking={block.asking} onGuess={answer} />}
      <div className="card-result" role="status">
        {guess !== undefined && <Result block={block} guess={guess} />}
      </div>
      <div className="card-row">
        {guess === undefined ? (
          <Button
            look={onPicture ? 'primary' : 'quiet'}
            icon={Eye}
            label={text.withPicture}
            onClick={() => start({ id: asked.lesson }, { version, page, beat })}
          />
        ) : (
          <Button
            look={attempt?.outcome === 'wrong' ? 'primary' : undefined}
            icon={FlaskConical}
            label={text.experiment}
            onClick={() => seeResult(asked.lesson, found, guess)}
          />
        )}
      </div>
    </>
  );
}
