import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useLanguage } from '../../kit/text/language';
import { describeLandmark } from '../../narration/steps';
import { stepAgain } from '../../state/revisit';
import { useRun } from '../../state/store';
import { isWhole } from '../../state/views';
import { clockText } from './text';

/** Background work that did not take the stage. */
export function Offer(): ReactNode {
  const language = useLanguage((state) => state.language);
  const offer = useRun((player) => (player.past ? null : player.offer));
  const landmark = offer?.trace.landmarks.at(-1);
  const whole = useRun(({ view }) => isWhole(view));
  if (!offer || !landmark || whole) return null;
  const text = clockText[language];
  return (
    <div className="clock-offer" role="status">
      <p className="clip">{text.meanwhile(describeLandmark(landmark, language))}</p>
      <Button label={text.watch} onClick={() => stepAgain(offer.id)} />
    </div>
  );
}
