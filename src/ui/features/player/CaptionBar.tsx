import { CornerLeftUp, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { isBehind, toPresent } from '../../state/cursor';
import { stepOut } from '../../state/revisit';
import { rewindHere } from '../../state/seeking';
import { useRun } from '../../state/store';
import { isPlaying } from '../../state/transport';
import { isTimed } from '../../state/views';
import { playerText } from './text';

/** The steps of the last command end in the present by themselves, so they need no way back. */
function WaysBack(): ReactNode {
  const text = useText(playerText);
  const inside = useRun(({ outside }) => outside !== null);
  const away = useRun((state) => state.past || (isTimed(state) && isBehind(state)));
  if (inside)
    return <Button icon={CornerLeftUp} label={text.stepOut} title={text.stepOutHint} onClick={stepOut} />;
  if (!away) return null;
  return (
    <span className="caption-past" data-banner="past" role="group" aria-label={text.past}>
      <Button icon={History} label={text.rewind} title={text.rewindHint} onClick={() => void rewindHere()} />
      <Button label={text.backToNow} title={text.past} onClick={toPresent} />
    </span>
  );
}

interface Props {
  /** The kind of the beat. */
  kind: string | undefined;
  /** One sentence or, for two versions, one under each picture. */
  sentences: ReactNode[];
  children?: ReactNode;
}

/** What can be done about the moment stands here, since a banner would move the picture. */
export function CaptionBar({ kind, sentences, children }: Props): ReactNode {
  const hurried = useRun((state) => state.playing === 'brisk' || (isTimed(state) && isPlaying(state)));
  return (
    <div className="caption-bar" data-step={kind} data-split={sentences.length > 1 || undefined}>
      {sentences.map((sentence, index) => (
        <p key={index} aria-live="polite" aria-atomic aria-busy={hurried}>
          {sentence}
        </p>
      ))}
      {children}
      <WaysBack />
    </div>
  );
}
