import { History, StepForward } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import type { Entry } from '../../../world/api';
import { useText } from '../../kit/text/language';
import { stepAgain } from '../../state/revisit';
import { rewindTo } from '../../state/runs';
import { useRun } from '../../state/store';
import { isWhole } from '../../state/views';
import { consoleView, hasActions } from './controller';
import { TEXT } from './screen/text';

interface Navigation {
  /** Goes to the command before or after. */
  onPick: (by: 1 | -1) => void;
  /** Goes back to the prompt. */
  onDone: () => void;
}

function Actions({
  entry,
  picked,
  onPick,
  onDone,
}: Navigation & { entry: Entry; picked: boolean }): ReactElement {
  const text = useText(TEXT);
  const lastLine = useRun((state) => state.entries.findLast(({ line }) => line !== null)?.line);
  const toolbar = useRef<HTMLDivElement>(null);
  const { trace, line } = entry;

  useEffect(() => {
    if (picked) (toolbar.current?.querySelector('button') ?? toolbar.current)?.focus({ preventScroll: true });
  }, [picked]);

  function onKeyDown(event: KeyboardEvent): void {
    // Typing goes on at the prompt, which gets the character since the focus is there in time.
    if (/^(?:\S|Process)$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.stopPropagation();
      return onDone();
    }
    const buttons = toolbar.current?.querySelectorAll('button') ?? [];
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') onPick(event.key === 'ArrowUp' ? -1 : 1);
    else if (event.key === 'ArrowLeft') buttons[0]?.focus();
    else if (event.key === 'ArrowRight') buttons[1]?.focus();
    else if (event.key === 'Escape') onDone();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const act = (action: () => void) => (): void => {
    action();
    onDone();
  };

  return (
    <div
      ref={toolbar}
      className="console-actions"
      role="toolbar"
      tabIndex={-1}
      aria-label={entry.input || text.background}
      onKeyDown={onKeyDown}
    >
      {trace !== null && (
        <button type="button" onClick={act(() => stepAgain(trace))}>
          <StepForward size={13} aria-hidden />
          {text.stepAgain}
        </button>
      )}
      {line !== null && line !== lastLine && (
        <button type="button" onClick={act(() => rewindTo(line))}>
          <History size={13} aria-hidden />
          {text.rewind}
        </button>
      )}
    </div>
  );
}

/** Over the terminal: which command is on stage, and what can be done with the one under the pointer. */
export function Overlay({ pointerY, ...navigation }: Navigation & { pointerY: number | null }): ReactElement {
  const text = useText(TEXT);
  const spots = useStore(consoleView, (state) => state.spots);
  const picked = useStore(consoleView, (state) => state.picked);
  const traceId = useRun(({ view, shown }) => (isWhole(view) ? null : shown?.id));

  return (
    <div className="console-overlay">
      {spots.map(({ id, entry, top, height, roomy }) => {
        const pointed = pointerY !== null && pointerY >= top && pointerY < top + height;
        const active = hasActions(entry) && (picked ? entry === picked : pointed);
        const onStage = entry.trace !== null && entry.trace === traceId;
        if (!active && !onStage) return null;
        return (
          <div
            key={id}
            className="console-spot"
            data-active={active}
            data-on-stage={onStage}
            style={{ top, height }}
          >
            {onStage && roomy && !active && <span className="console-on-stage">{text.onStage}</span>}
            {active && <Actions entry={entry} picked={entry === picked} {...navigation} />}
          </div>
        );
      })}
    </div>
  );
}
