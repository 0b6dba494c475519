import type { ReactNode } from 'react';
import type { LessonHead } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { lessonText } from '../text';
import { Plain } from '../Prose';
import './cards.css';

interface Props {
  interview: NonNullable<LessonHead['interview']>;
  shown: boolean;
  onShow: (shown: boolean) => void;
  /** Shown with the answer. */
  children?: ReactNode;
}

export function Interview({ interview: { question, answer }, shown, onShow, children }: Props): ReactNode {
  const text = useText(lessonText);
  return (
    <>
      <p className="interview-question">
        <Plain text={question} />
      </p>
      <div className="card-row">
        <Button
          label={shown ? text.hideAnswer : text.showAnswer}
          aria-expanded={shown}
          onClick={() => onShow(!shown)}
        />
        {shown ? children : <span className="soft card-note">{text.tryIt}</span>}
      </div>
      {shown && (
        <p className="interview-answer">
          <Plain text={answer} />
        </p>
      )}
    </>
  );
}
