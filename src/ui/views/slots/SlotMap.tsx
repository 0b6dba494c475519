import { Maximize, Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { NodeFrame } from '../../../world/api';
import type { OwnedRange, SlotsFrame } from '../../../world/cluster/api';
import { canvasText } from '../../kit/canvas/text';
import { cut } from '../../kit/drawing/measure';
import { sum } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { type Namer, namer } from '../../../narrative/names';
import { useRun } from '../../state/store';
import type { NetworkProps } from '../board/whole';
import { moveLine } from './lines';
import { beliefOf, believersIn, hueOf, ownerIn, sizeOf, SLOTS } from './owners';
import { COLOURINGS, slotsState, type Span } from './store';
import { slotsText } from './text';
import { CLOSEST, parseSpan, total, WHOLE, type Window, windowAt, zoomed } from './map-layout';
import { Masters } from './Masters';
import { Rows } from './Rows';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './slots.module.css';

const setWindow = (window: Window): void => slotsState.set({ window });

const percent = (slots: number): string => `${(100 * slots) / SLOTS}%`;

/** What the chosen slots hold. */
function Chosen({
  ranges,
  slots,
  name,
}: {
  ranges: readonly OwnedRange[];
  slots: SlotsFrame | null;
  name: Namer;
}): ReactNode {
  const text = useText(slotsText).map;
  const { selection } = useRun(slotsState.of);
  if (!selection) return text.invite;
  if (sizeOf(selection) > 1 || slots?.slot?.slot !== selection.first)
    return text.chosen(sizeOf(selection), slots && total(slots.keys, selection));
  const { slot, holders } = slots.slot;
  const keys = holders.flatMap((holder) => holder.keys);
  const owner = ownerIn(ranges, slot);
  const all = sum(holders.map((holder) => holder.total));
  return (
    <>
      {text.slot(slot, owner === null ? null : name(owner))} {all > 0 ? text.keys(all) : text.noKeys}
      {keys.map((key, index) => (
        <code key={index}>{key}</code>
      ))}
    </>
  );
}

/** The keyboard's way to choose slots. */
function SpanField({ onChoose }: { onChoose: (span: Span) => void }): ReactNode {
  const text = useText(slotsText).map;
  const { selection } = useRun(slotsState.of);
  const [typed, setTyped] = useState<string | null>(null);
  const chosen = selection ? [...new Set([selection.first, selection.last])].join('-') : '';
  return (
    <label title={text.rangeHint}>
      {text.range}
      <input
        className={`field ${styles.span}`}
        placeholder="0-999"
        value={typed ?? chosen}
        aria-invalid={Boolean(typed) && !selection}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          const span = parseSpan(target.value);
          setTyped(target.value);
          slotsState.set({ selection: span });
          if (span) onChoose(span);
        }}
      />
    </label>
  );
}

/** All the slots in a thin strip, with a frame around those in view. */
function Overview(props: {
  ranges: readonly OwnedRange[];
  window: Window;
  onGo: (slot: number) => void;
}): ReactNode {
  const { ranges, window, onGo } = props;
  return (
    <div
      className={styles.overview}
      title={useText(slotsText).map.overview}
      onPointerDown={({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        onGo(((clientX - left) / width) * SLOTS);
      }}
    >
      {ranges.map((range) => (
        <i
          key={range.first}
          data-hue={hueOf(range.port)}
          style={{ left: percent(range.first), width: percent(sizeOf(range)) }}
        />
      ))}
      <b style={{ left: percent(window.first), width: percent(window.size) }} />
    </div>
  );
}

export function SlotMap({
  frame,
  frames: { slots = null },
  believer,
  details,
  onChoose,
  onRun,
}: NetworkProps & { believer: NodeFrame }): ReactNode {
  const text = useText(slotsText).map;
  const zoomText = useText(canvasText);
  const { selection } = useRun(slotsState.of);
  const { window, colouring, slowly } = useRun(slotsState.of);

  const [client, setClient] = useState<string | null>(null);

  const [over, setOver] = useState<number | null>(null);

  const members = frame.nodes.filter(({ cluster }) => cluster);
  const name = namer(frame.nodes);
  const cache = details ? slots?.caches.find((each) => each.client === client) : undefined;
  const ranges = cache?.ranges ?? beliefOf(believer);
  const known = believer.cluster!.nodes.filter(({ role, port }) => role === 'master' && port > 0);
  const masters = [...new Set([...known, ...ranges].map(({ port }) => port))].sort((a, b) => a - b);
  const doubted = cache ? [] : known.filter(({ health }) => health !== 'ok');
  const flags = new Map(doubted.map(({ port, health }) => [port, health === 'fail' ? 'fail' : 'fail?']));
  const stopped = members.filter(({ state }) => state !== 'up');
  for (const { port, state } of stopped)
    if (state !== 'up' && !flags.has(port)) flags.set(port, text.states[state]);
  const struck = [...new Set(ranges.map(({ port }) => port))].filter(
    (port) => flags.get(port) === 'fail' || stopped.some((node) => node.port === port),
  );
  const hash = slots && slots.keys[slots.hash.slot]! > 0 ? slots.hash : null;
  const lastKey = hash && { slot: hash.slot, key: cut(hash.before + hash.tag + hash.after, 150, 'code') };
  const running = members.filter(({ state }) => state === 'up').map(({ cluster }) => cluster!);
  const open = new Set(
    running.flatMap(({ migrating, importing }) => [...migrating, ...importing]).map(({ slot }) => slot),
  );
  const middle = selection ? (selection.first + selection.last) / 2 : window.first + window.size * 0.49;

  function headline(): string {
    const unserved = sum(ranges.filter(({ port }) => struck.includes(port)).map(sizeOf));
    if (unserved > 0) return text.struck(struck.map(name), unserved);
    const owner = lastKey && ownerIn(ranges, lastKey.slot);
    if (lastKey && owner) return text.landed(lastKey.key, lastKey.slot, name(owner));
    return text.shared(
      new Set(ranges.map(({ port }) => port)).size,
      slots ? total(slots.keys, { first: 0, last: SLOTS - 1 }) : 0,
    );
  }

  function move(port: number): void {
    if (!selection) return;
    onRun(moveLine(selection, port, slowly ? { keys: slots ? total(slots.keys, selection) : 0 } : null));
    slotsState.set({ selection: null });
  }

  function onCarry(port: number | null, dropped: boolean): void {
    setOver(dropped ? null : port);
    if (dropped && port !== null) move(port);
  }

  function onBelieve(value: string): void {
    const isNode = members.some(({ site }) => site === value);
    setClient(isNode ? null : value);
    if (!isNode) return;
    slotsState.set({ picked: value });
    onChoose(value);
  }

  const zoomButtons = [
    { label: zoomText.zoomOut, Icon: Minus, to: zoomed(window, -1, middle), done: window.size === SLOTS },
    { label: zoomText.zoomIn, Icon: Plus, to: zoomed(window, 1, middle), done: window.size === CLOSEST },
    { label: zoomText.reset, Icon: Maximize, to: WHOLE, done: window.size === SLOTS },
  ];
  return (
    <>
      <p className={styles.headline} data-kind="headline">
        {headline()}
      </p>
      {details && (
        <div className={`${chrome.row} ${styles.controls}`}>
          <label>
            {text.believer}
            <select
              className="field"
              value={cache?.client ?? believer.site}
              onChange={({ target }) => onBelieve(target.value)}
            >
              {believersIn(frame).map(({ site, state }) => (
                <option key={site} value={site}>
                  {`${name(site)} (${site})${state === 'up' ? '' : ` · ${text.states[state]}`}`}
                </option>
              ))}
              {slots?.caches.map((each, index) => (
                <option key={index} value={each.client}>
                  {text.cacheOf(each.client)}
                </option>
              ))}
            </select>
          </label>
          <label>
            {text.colouring}
            <select
              className="field"
              value={colouring}
              onChange={({ target }) => slotsState.set({ colouring: COLOURINGS[target.selectedIndex]! })}
            >
              {COLOURINGS.map((name) => (
                <option key={name} value={name}>
                  {text.colourings[name]}
                </option>
              ))}
            </select>
          </label>
        </div>
      )}
      {window.size < SLOTS && (
        <Overview {...{ ranges, window }} onGo={(slot) => setWindow(windowAt(slot, window.size))} />
      )}
      <Rows
        {...{ window, ranges, flags, struck, lastKey, name, onCarry }}
        keys={slots?.keys ?? null}
        counts={slots && details && colouring !== 'owner' ? slots[colouring] : null}
        open={[...open]}
        onZoom={(by, slot) => setWindow(zoomed(window, by, slot))}
      />
      <Masters nodes={frame.nodes} {...{ masters, ranges, over }} onMove={move} />
      <div className={`${chrome.bar} ${styles.controls} ${styles.foot}`}>
        <SpanField onChoose={({ first }) => setWindow(windowAt(first, window.size))} />
        <label title={text.slowlyHint}>
          <input
            type="checkbox"
            checked={slowly}
            onChange={({ target }) => slotsState.set({ slowly: target.checked })}
          />
          {text.slowly}
        </label>
        <p className={styles.contents} role="status">
          <Chosen {...{ ranges, slots, name }} />
        </p>
        <span className={chrome.zoom}>
          {zoomButtons.map(({ label, Icon, to, done }) => (
            <button
              key={label}
              type="button"
              title={label}
              aria-label={label}
              disabled={done}
              onClick={() => setWindow(to)}
            >
              <Icon size="1.1em" />
            </button>
          ))}
        </span>
      </div>
    </>
  );
}
