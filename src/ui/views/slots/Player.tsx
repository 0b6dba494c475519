/** The caption, the player and the list of steps. Under the map they are the network's own. */
import { ChevronLeft, ChevronRight, Pause, Play, SkipBack } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../kit/controls/Button';
import { Explained } from '../../narration/glossary/Term';
import { STEADY_MS } from '../../features/player/pace';
import { playerText } from '../../features/player/text';
import { useText } from '../../kit/text/language';
import { EventCaption } from '../../features/topology/player/EventCaption';
import { EventsPanel } from '../../features/topology/player/EventsPanel';
import { TimePlayer } from '../../features/topology/player/TimePlayer';
import { useSlots } from './store';
import { goTo, stepBy, useStory } from './story';

const useOnMap = (): boolean => useSlots(({ picture }) => picture === 'map');

function StoryCaption(): ReactNode {
  const { steps, index } = useStory();
  return (
    <div className="caption-bar" aria-live="polite" aria-atomic>
      <p>
        <Explained text={steps[index]?.caption ?? ''} />
      </p>
    </div>
  );
}

function StoryPlayer(): ReactNode {
  const text = useText(playerText);
  const { steps, index } = useStory();
  const [playing, setPlaying] = useState(false);
  const last = steps.length - 1;
  useEffect(() => {
    if (!playing) return undefined;
    const timer = setInterval(() => setPlaying(stepBy(1)), STEADY_MS);
    return () => clearInterval(timer);
  }, [playing]);

  function togglePlay(): void {
    if (!playing && index === last) goTo(0);
    setPlaying(!playing);
  }

  return (
    <div className="player" role="group" aria-label={text.player}>
      <Button icon={SkipBack} label={text.start} disabled={index <= 0} onClick={() => goTo(0)} />
      <Button icon={ChevronLeft} label={text.back} disabled={index <= 0} onClick={() => stepBy(-1)} />
      <Button
        look="primary"
        icon={ChevronRight}
        label={text.step}
        disabled={index === last}
        onClick={() => stepBy(1)}
      />
      <Button
        icon={playing ? Pause : Play}
        label={playing ? text.pause : text.play}
        disabled={last < 1}
        onClick={togglePlay}
      />
      <input
        type="range"
        className="scrubber"
        style={{ '--filled': last < 1 ? 0 : index / last } as CSSProperties}
        aria-label={text.scrubber}
        disabled={last < 1}
        max={Math.max(last, 1)}
        value={Math.max(index, 0)}
        onChange={({ target }) => goTo(target.valueAsNumber)}
      />
      <span className="player-place">{last < 0 ? '' : text.place(index + 1, steps.length)}</span>
    </div>
  );
}

function StoryList(): ReactNode {
  const text = useText(playerText);
  const { title, steps, index } = useStory();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const element = list.current!;
    const row = element.children[index] as HTMLElement | undefined;
    if (row) element.scrollTop = row.offsetTop - (element.clientHeight - row.offsetHeight) / 2;
  }, [title, index]);
  return (
    <section className="steps-panel">
      <header>
        <h2 className="panel-title">{text.steps}</h2>
        <code className="steps-title">{title}</code>
      </header>
      <ol className="step-list" ref={list}>
        {steps.map(({ id, caption }, row) => (
          <li
            key={id}
            className="step-row"
            data-when={row < index ? 'done' : row === index ? 'current' : 'ahead'}
          >
            <button type="button" aria-current={row === index ? 'step' : undefined} onClick={() => goTo(row)}>
              <span className="step-number">{row + 1}</span>
              <span className="step-words">{caption}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

export const Caption = (): ReactNode => (useOnMap() ? <EventCaption /> : <StoryCaption />);
export const Player = (): ReactNode => (useOnMap() ? <TimePlayer /> : <StoryPlayer />);
export const Side = (): ReactNode => (useOnMap() ? <EventsPanel /> : <StoryList />);
