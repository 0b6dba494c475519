import { ChevronLeft, ChevronRight, Pause, Play, SkipBack } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { prefer, SPEEDS, usePreferences } from '../../state/preferences';
import { withKeys } from '../../state/keymap';
import { useText } from '../../kit/text/language';
import { usePlayer } from '../../state/cursor';
import { playerText } from './text';
import { goTo, goToStart, step, togglePlay } from '../../state/transport';
import { useTimeline } from './useTimeline';
import './player.css';

export function PlayerBar(): ReactNode {
  const text = useText(playerText);
  const playing = usePlayer((player) => player.playing !== null);
  const speed = usePreferences((preferences) => preferences.speed);
  const { stops, index, stop } = useTimeline();
  const last = stops.length - 1;
  const idle = stops.length <= 2;
  const place =
    stop?.kind === 'before' || stop?.kind === 'after' ? text[stop.kind] : text.place(index, last - 1);
  const filled = { '--filled': idle ? 0 : index / last } as CSSProperties;
  return (
    <div className="player" role="group" aria-label={text.player} data-playing={playing}>
      <Button
        icon={SkipBack}
        label={text.start}
        title={withKeys(text.start, 'start')}
        disabled={idle || index === 0}
        onClick={goToStart}
      />
      <Button
        icon={ChevronLeft}
        label={text.back}
        title={withKeys(text.back, 'back')}
        disabled={idle || index === 0}
        onClick={() => step(-1)}
      />
      <Button
        look="primary"
        icon={ChevronRight}
        label={text.step}
        title={withKeys(text.step, 'step')}
        disabled={idle || index === last}
        onClick={() => step(1)}
      />
      <Button
        icon={playing ? Pause : Play}
        label={playing ? text.pause : text.play}
        title={withKeys(playing ? text.pause : text.play, 'play')}
        disabled={idle}
        onClick={togglePlay}
      />
      <input
        type="range"
        className="scrubber"
        style={filled}
        aria-label={text.scrubber}
        aria-valuetext={idle ? undefined : place}
        disabled={idle}
        min={0}
        max={Math.max(last, 1)}
        value={idle ? 0 : index}
        onChange={({ target }) => goTo(stops[target.valueAsNumber]?.from ?? 0)}
      />
      <span className="player-place">{idle ? '' : place}</span>
      <select
        className="field"
        aria-label={text.speed}
        title={text.speed}
        value={speed}
        onChange={({ target }) => prefer({ speed: Number(target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}
