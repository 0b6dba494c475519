import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useSession } from './session';
import { deferred } from '../../kit/lazy';
import { useText } from '../../kit/text/language';
import { isSeveral } from '../../state/nodes';
import { ClientTabs } from './ClientTabs';
import { consoleView, Controller } from './controller';
import { EarlierBar } from './EarlierBar';
import { Overlay } from './Overlay';
import { ServerLog } from './ServerLog';
import { TEXT } from './text';
import '@xterm/xterm/css/xterm.css';
import './console.css';

const useHints = deferred(() => import('../lessons/myths/Hint')).useModule;

let mounted: Controller | null = null;

export function focusConsole(): void {
  mounted?.focus();
}

export function showLog(log: boolean): void {
  consoleView.setState({ log });
}

function mount(host: HTMLElement): () => void {
  const controller = (mounted = new Controller(host));
  // On a touch screen, focus would cover the page with a keyboard.
  if (document.activeElement === document.body && !matchMedia('(pointer: coarse)').matches)
    controller.focus();
  return () => {
    mounted = null;
    controller.dispose();
  };
}

/** The terminal's own screen-reader mode would read out every redraw of the line being edited. */
function Spoken(): ReactElement {
  const text = useText(TEXT);
  const spoken = useStore(consoleView, (state) => state.spoken);
  return (
    <div className="console-spoken" role="log" aria-label={text.replies}>
      <p key={spoken.count}>{spoken.text}</p>
    </div>
  );
}

/** A `redis-cli` for each client. It fills its parent. */
export function Console(): ReactElement {
  const text = useText(TEXT);
  const hints = useHints();
  const host = useRef<HTMLDivElement>(null);
  const [pointerY, setPointerY] = useState<number | null>(null);
  const log = useStore(consoleView, (state) => state.log);
  const node = useSession(({ status }) => (isSeveral(status) ? status?.node : undefined));
  const stopped = useSession(({ status }) => status?.running === false);

  useEffect(() => (host.current ? mount(host.current) : undefined), []);

  function point(event: PointerEvent): void {
    setPointerY(event.clientY - event.currentTarget.getBoundingClientRect().top);
  }

  return (
    <section className="console" aria-label={text.console}>
      <div className="console-bar">
        <ClientTabs active={!log} onChoose={focusConsole} />
        <div className="console-tab console-log-tab">
          <button type="button" aria-pressed={log} onClick={() => showLog(!log)}>
            {node === undefined ? text.log : text.logOf(node)}
            {stopped && <small>{text.stopped}</small>}
          </button>
        </div>
        {hints && <hints.Hint />}
        <p className="console-tips">
          {text.tips.map(([key, meaning]) => (
            <span key={key}>
              <kbd>{key}</kbd> {meaning}
            </span>
          ))}
        </p>
      </div>
      <div
        className="console-screen"
        onPointerMove={point}
        onPointerDown={point}
        // A finger leaves as soon as it lifts, and its command's buttons have to stay.
        onPointerLeave={(event) => event.pointerType !== 'touch' && setPointerY(null)}
      >
        <div className="console-terminal" ref={host} onFocus={() => showLog(false)} />
        <Overlay pointerY={pointerY} onPick={(by) => mounted?.pick(by)} onDone={focusConsole} />
        <EarlierBar onDone={focusConsole} />
        {log && <ServerLog />}
      </div>
      <Spoken />
    </section>
  );
}
