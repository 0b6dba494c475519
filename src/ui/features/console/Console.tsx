import { type PointerEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useText } from '../../kit/text/language';
import { isSeveral } from '../../state/nodes';
import { seenStatus, useRun } from '../../state/store';
import { focusConsole } from '../../state/transcript';
import { ClientTabs } from './ClientTabs';
import { consoleView, Controller } from './controller';
import { EarlierBar } from './EarlierBar';
import { Overlay } from './Overlay';
import { ServerLog } from './ServerLog';
import { TEXT } from './screen/text';
import '@xterm/xterm/css/xterm.css';
import './console.css';

let mounted: Controller | null = null;

function showLog(logOpen: boolean): void {
  useRun.setState({ logOpen });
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
export function Console({ children }: { children?: ReactNode }): ReactElement {
  const text = useText(TEXT);
  const host = useRef<HTMLDivElement>(null);
  const [pointerY, setPointerY] = useState<number | null>(null);
  const log = useRun((state) => state.logOpen);
  const node = useRun(({ status }) => (isSeveral(status) ? status?.node : undefined));
  const stopped = useRun((state) => seenStatus(state)?.running === false);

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
        {children}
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
