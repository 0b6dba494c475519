/** An interview question. Only the learner knows what they said, so they rate it. */
import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LessonHead } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { type Attempt, INTERVIEW, isMiss, RATINGS } from '../kept/attempts';
import { addAttempt } from '../kept/progress';
import { start } from '../opening';
import { Interview } from '../panel/Interview';
import { reviewText } from './text';
import './review.css';

interface Props {
  id: string;
  head: LessonHead;
  attempt: Attempt | undefined;
  /** Whether the answer is on show at first. */
  open?: boolean;
}

export function Rated({ id, head: { interview, experiment }, attempt, open = false }: Props): ReactNode {
  const text = useText(reviewText);
  const [shown, setShown] = useState(open);
  if (!interview) return null;
  return (
    <>
      <Interview interview={interview} shown={shown} onShow={setShown} />
      {shown && (
        <div className="card-row">
          <div className="ratings" role="group" aria-label={text.howWas}>
            <span className="soft">{text.howWas}</span>
            {RATINGS.map((rating) => (
              <button
                key={rating}
                type="button"
                className="choice"
                data-outcome={rating}
                aria-pressed={rating === attempt?.outcome}
                onClick={() => addAttempt({ lesson: id, question: INTERVIEW }, rating)}
              >
                {text.ratings[rating]}
              </button>
            ))}
          </div>
          <Button
            look={attempt && isMiss(attempt) ? 'primary' : undefined}
            icon={FlaskConical}
            label={text.experiment}
            onClick={() => start({ id }, { page: experiment })}
          />
        </div>
      )}
    </>
  );
}
