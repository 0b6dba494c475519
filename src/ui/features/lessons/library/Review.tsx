import { MessagesSquare, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonHead } from '../../../../world/lessons/api';
import { useLanguage, useText } from '../../../kit/text/language';
import { useCatalogue } from '../catalogue';
import { INTERVIEW } from '../kept/attempts';
import { attemptAt, useProgress } from '../kept/progress';
import { drawInterview, drawMissed, missed, ROUND } from '../review/draw';
import { Practice } from '../review/Practice';
import { Rated } from '../review/Rated';
import { beginRound, useRound } from '../review/round';
import { reviewText } from '../review/text';
import { UnitLinks } from './UnitLinks';

function Question({ id, head }: { id: string; head: LessonHead }): ReactNode {
  const text = useText(reviewText);
  const attempt = useProgress(({ attempts }) => attemptAt(attempts, { lesson: id, question: INTERVIEW }));
  const outcome = attempt?.outcome;
  return (
    head.interview && (
      <li className="lesson-card" data-review={id}>
        <p className="panel-title">
          {head.title}
          {outcome && outcome !== 'gone' && (
            <span className="rating" data-outcome={outcome}>
              {text.ratings[outcome]}
            </span>
          )}
        </p>
        <Rated id={id} head={head} attempt={attempt} />
      </li>
    )
  );
}

function Rounds(): ReactNode {
  const text = useText(reviewText);
  const progress = useProgress();
  const lessons = useCatalogue().units.flatMap((unit) => unit.lessons);
  const shipped = lessons.map(({ id }) => id);
  const asking = lessons.flatMap(({ id, en }) => (en.interview ? id : []));
  const waiting = missed(progress, shipped).length;
  return (
    lessons.length > 0 && (
      <div className="lesson-tiles starters">
        <button
          type="button"
          className="lesson-tile"
          aria-disabled={waiting === 0}
          onClick={() => waiting > 0 && beginRound('missed', drawMissed(progress, shipped, Math.random))}
        >
          <RotateCcw size={20} aria-hidden />
          <strong>{text.rounds.missed}</strong>
          <span className="soft tile-summary">{text.waiting(waiting)}</span>
        </button>
        <button
          type="button"
          className="lesson-tile"
          onClick={() => beginRound('interview', drawInterview(progress, asking, Math.random))}
        >
          <MessagesSquare size={20} aria-hidden />
          <strong>{text.rounds.interview}</strong>
          <span className="soft tile-summary">{text.mock(ROUND)}</span>
        </button>
      </div>
    )
  );
}

export function Review(): ReactNode {
  const text = useText(reviewText);
  const language = useLanguage((state) => state.language);
  const { units } = useCatalogue();
  const round = useRound((state) => state.round);
  if (round) return <Practice round={round} />;
  return (
    <section className="shelf review">
      <Rounds />
      <div className="shelf-head">
        <h3>{text.title}</h3>
        <p className="soft">{text.body}</p>
      </div>
      <UnitLinks />
      {units.map(({ id, title, lessons }) => (
        <section key={id} data-unit={id}>
          <h4>{title[language]}</h4>
          <ol>
            {lessons.map((lesson) => (
              <Question key={lesson.id} id={lesson.id} head={lesson[language]} />
            ))}
          </ol>
        </section>
      ))}
    </section>
  );
}
