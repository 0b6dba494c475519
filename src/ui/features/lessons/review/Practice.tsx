/** A round: one question at a time, and then its misses, each of which leads to its experiment. */
import { ArrowRight, FlaskConical, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { useHeads } from '../catalogue';
import { type Attempt, INTERVIEW, isMiss, nameOf } from '../kept/attempts';
import { useProgress } from '../kept/progress';
import { start } from '../opening';
import { Plain, Prose } from '../Prose';
import { Again, seeResult } from './Again';
import { Rated } from './Rated';
import { answerTo, endRound, nextTurn, type Round, type Turn } from './round';
import { reviewText } from './text';
import { usePrediction } from './usePrediction';
import './review.css';

function Asking({ turn, last }: { turn: Turn; last: boolean }): ReactNode {
  const text = useText(reviewText);
  const attempt = useProgress(({ attempts }) => answerTo(turn, attempts));
  const [head] = useHeads([{ id: turn.lesson }]);
  const rated = turn.question === INTERVIEW;
  return (
    <>
      <div className="lesson-card" data-review={turn.lesson}>
        {/* An interviewer does not say which lesson has the answer. */}
        {!rated && <p className="panel-title">{head?.title}</p>}
        {!rated && <Again asked={turn} attempt={attempt} />}
        {rated && head && <Rated id={turn.lesson} head={head} attempt={attempt} open={Boolean(attempt)} />}
      </div>
      <div className="round-foot">
        <Button
          look={attempt && !isMiss(attempt) ? 'primary' : undefined}
          icon={ArrowRight}
          label={!attempt ? text.skip : last ? text.finish : text.next}
          onClick={nextTurn}
        />
      </div>
    </>
  );
}

function Row({ children, onClick }: { children: ReactNode; onClick: () => void }): ReactNode {
  const text = useText(reviewText);
  return (
    <li>
      <div className="row-title">{children}</div>
      <Button icon={FlaskConical} label={text.experiment} onClick={onClick} />
    </li>
  );
}

function MissedInterview({ attempt: { lesson: id } }: { attempt: Attempt }): ReactNode {
  const [head] = useHeads([{ id }]);
  return (
    head?.interview && (
      <Row onClick={() => start({ id }, { page: head.experiment })}>
        <Plain text={head.interview.question} />
      </Row>
    )
  );
}

function MissedPrediction({ attempt }: { attempt: Attempt }): ReactNode {
  const found = usePrediction(attempt);
  return (
    typeof found !== 'string' && (
      <Row onClick={() => seeResult(attempt.lesson, found, attempt.guess)}>
        <span className="soft card-note">{found.lesson.head.title}</span>
        <Prose prose={found.block.question} />
      </Row>
    )
  );
}

function Summary({ turns }: { turns: Turn[] }): ReactNode {
  const text = useText(reviewText);
  const attempts = useProgress((state) => state.attempts);
  const answers = turns.flatMap((turn) => answerTo(turn, attempts) ?? []);
  const misses = answers.filter(isMiss);
  const right = answers.filter(({ outcome }) => outcome === 'right').length;
  return (
    <>
      <div className="lesson-card" data-summary>
        <p className="interview-question">
          {text.score(right, misses.length, turns.length - right - misses.length)}
        </p>
        {misses.length > 0 && <p className="soft card-note">{text.comeBack}</p>}
        <ul className="rows">
          {misses.map((attempt) => {
            const Missed = attempt.question === INTERVIEW ? MissedInterview : MissedPrediction;
            return <Missed key={nameOf(attempt)} attempt={attempt} />;
          })}
        </ul>
      </div>
      <div className="round-foot">
        <Button look="primary" label={text.done} onClick={endRound} />
      </div>
    </>
  );
}

export function Practice({ round: { kind, turns, at } }: { round: Round }): ReactNode {
  const text = useText(reviewText);
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that was pressed has gone, and a long question has scrolled the page.
  useEffect(() => heading.current?.focus(), [at]);
  const turn = turns[at];
  return (
    <section className="shelf review round">
      <div className="shelf-head">
        <h3 ref={heading} tabIndex={-1}>
          {text.rounds[kind]}
        </h3>
        {turn && <p className="soft">{text.place(at + 1, turns.length)}</p>}
        {turn && <Button look="quiet" icon={X} label={text.stop} onClick={endRound} />}
      </div>
      {turn ? <Asking key={at} turn={turn} last={at === turns.length - 1} /> : <Summary turns={turns} />}
    </section>
  );
}
