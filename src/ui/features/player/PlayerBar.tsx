import { ChevronLeft, ChevronRight, Mail, Pause, Play, SkipBack } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { PACES } from '../../state/clock';
import { timeOf } from '../../state/cursor';
import { withKeys } from '../../state/keymap';
import { canPace, isPaced } from '../../state/paced-play';
import { prefer, SPEEDS, usePreferences } from '../../state/preferences';
import { useRun } from '../../state/store';
import { goToStart, isPlaying, sliderOf, slideTo, step, togglePlay } from '../../state/transport';
import { type Grain, grainOf, isTimed } from '../../state/views';
import { useNarrator } from './narrators';
import { playerText } from './text';
import './player.css';

function placeOf(grain: Grain, value: number, max: number, text: typeof playerText.en): string {
  if (grain === 'story') return max === 0 ? '' : text.place(value + 1, max + 1);
  return max === 0 ? '' : value === 0 ? text.before : value === max ? text.after : text.place(value, max - 1);
}

/** In time it is virtual seconds to a real one, and otherwise steps. */
function Speed(): ReactNode {
  const text = useText(playerText);
  const pace = useRun((state) => (isTimed(state) ? state.pace : null));
  const speed = usePreferences((preferences) => preferences.speed);
  const [paceable, paced] = [useRun(canPace), useRun(isPaced)];
  const choose = (value: string): void => {
    if (pace === null) prefer({ speed: Number(value) });
    else useRun.setState(value === 'auto' ? { paced: true } : { pace: Number(value), paced: false });
  };
  return (
    <select
      className="field"
      aria-label={text.speed}
      title={text.speed}
      value={paced ? 'auto' : (pace ?? speed)}
      onChange={({ target }) => choose(target.value)}
    >
      {paceable && <option value="auto">{text.auto}</option>}
      {(pace === null ? SPEEDS : PACES).map((option) => (
        <option key={option} value={option}>
          {option}×
        </option>
      ))}
    </select>
  );
}

function ByMessage(): ReactNode {
  const text = useText(playerText);
  const on = useRun((state) => state.byMessage);
  return (
    <Button
      look="quiet"
      icon={Mail}
      iconOnly
      label={text.byMessage}
      title={withKeys(text.byMessageHint, 'message')}
      aria-pressed={on}
      onClick={() => useRun.setState({ byMessage: !on })}
    />
  );
}

export function PlayerBar(): ReactNode {
  const text = useText(playerText);
  const [grain, timed, playing] = [useRun(grainOf), useRun(isTimed), useRun(isPlaying)];
  const { value, max } = useRun(useShallow(sliderOf));
  const Chapters = useNarrator()?.Chapters;
  const time = useRun((state) =>
    isTimed(state) ? (timeOf(state) / 1e6).toFixed(isPlaying(state) ? 1 : 3) : null,
  );
  const place = time === null ? placeOf(grain, value, max, text) : `${time} s`;
  const button = (name: 'start' | 'back' | 'step' | 'play', label: string) => ({
    label,
    title: withKeys(label, name),
  });
  return (
    <div
      className="player"
      role="group"
      aria-label={text.player}
      data-playing={playing}
      data-grain={grain}
      data-repeats
    >
      <Button {...button('start', text.start)} icon={SkipBack} disabled={value === 0} onClick={goToStart} />
      <Button
        {...button('back', text.back)}
        icon={ChevronLeft}
        disabled={!timed && value === 0}
        onClick={() => step(-1)}
      />
      <Button
        {...button('step', text.step)}
        look="primary"
        icon={ChevronRight}
        disabled={!timed && value === max}
        onClick={() => step(1)}
      />
      <Button
        {...button('play', playing ? text.pause : text.play)}
        className="button player-play"
        icon={playing ? Pause : Play}
        disabled={!timed && max === 0}
        onClick={togglePlay}
      />
      <div className="player-track">
        {Chapters && <Chapters />}
        <input
          type="range"
          className="scrubber"
          style={{ '--filled': max === 0 ? 0 : value / max } as CSSProperties}
          aria-label={text.scrubber}
          aria-valuetext={place || undefined}
          disabled={max === 0}
          max={Math.max(max, 1)}
          value={value}
          onChange={({ target }) => slideTo(target.valueAsNumber)}
        />
      </div>
      <span className="player-place">{place}</span>
      {grain === 'events' && <ByMessage />}
      <Speed />
    </div>
  );
}
