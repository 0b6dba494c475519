import { ChevronLeft, ChevronRight, ChevronsRight, Pause, Play, SkipBack } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { useClock } from '../../../state/clock';
import { Button } from '../../../kit/controls/Button';
import { playerText } from '../../player/text';
import { useSession } from '../../../state/transcript';
import { withKeys } from '../../../state/keymap';
import { useText } from '../../../kit/text/language';
import { PACES, useCursor, usePace } from '../store';
import { seconds } from '../../../narration/events/format';
import { timeText } from '../../../narration/events/text';
import { standAt, step, togglePlay } from './transport';
import '../../player/player.css';

export function TimePlayer(): ReactNode {
  const [text, words] = [useText(playerText), useText(timeText)];
  const playing = useClock(({ hold }) => hold === null);
  const now = useSession(({ status }) => status?.now ?? 0);
  const at = useCursor((cursor) => cursor.at) ?? now;
  const { pace } = usePace();
  const place = `${seconds(at, playing && pace >= 1 ? 1 : 3)} s`;
  return (
    <div
      className="player time-player"
      role="group"
      aria-label={text.player}
      data-playing={playing}
      data-repeats
    >
      <Button
        icon={SkipBack}
        iconOnly
        label={text.start}
        title={withKeys(text.start, 'start')}
        disabled={at === 0}
        onClick={() => standAt(0)}
      />
      <Button
        icon={ChevronLeft}
        label={text.back}
        title={withKeys(text.back, 'back')}
        onClick={() => step(-1)}
      />
      <Button
        icon={ChevronRight}
        label={words.nextMessage}
        title={withKeys(words.nextMessage, 'message')}
        onClick={() => step(1, 'message')}
      />
      <Button
        look="primary"
        icon={ChevronsRight}
        label={words.nextEvent}
        title={withKeys(words.nextEvent, 'step')}
        onClick={() => step(1, 'event')}
      />
      <Button
        icon={playing ? Pause : Play}
        label={playing ? text.pause : text.play}
        title={withKeys(playing ? text.pause : text.play, 'play')}
        onClick={togglePlay}
      />
      <input
        type="range"
        className="scrubber"
        style={{ '--filled': now > 0 ? at / now : 0 } as CSSProperties}
        aria-label={words.scrubber}
        aria-valuetext={place}
        disabled={now === 0}
        min={0}
        max={Math.ceil(now / 1000)}
        value={Math.ceil(at / 1000)}
        onChange={({ target }) => standAt(target.valueAsNumber * 1000)}
      />
      <span className="player-place">{place}</span>
      <select
        className="field"
        aria-label={text.speed}
        title={text.speed}
        value={pace}
        onChange={({ target }) => usePace.setState({ pace: Number(target.value) })}
      >
        {PACES.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}
