/** The map itself. Dragging across it chooses slots, and dragging what is chosen carries it to a node. */
import { type MouseEvent, type PointerEvent, type ReactNode, use, useRef, useState } from 'react';
import type { OwnedRange } from '../../../world/cluster/api';
import { LeastText } from '../../kit/canvas/least-text';
import { useSize } from '../../kit/canvas/useSize';
import { SMALLEST_FONT } from '../../kit/drawing/fit';
import { count } from '../../kit/drawing/format';
import { clamp, type Point, type Rect } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import type { Namer } from '../../../narrative/names';
import { useRun } from '../../state/store';
import { KeyDots, type LastKey } from './KeyDots';
import { hueOf, ownerIn, sizeOf, spanText } from './owners';
import { slotsState, type Span } from './store';
import { slotsText } from './text';
import { bins, CLOSEST, Grid, HEAD, ownedPieces, type Window } from './map-layout';
import styles from './slots.module.css';

/** A press that moves less than this many pixels is a click. */
const SLACK = 4;
/** The room in which the map is drawn at scale 1. */
const PLAIN = { width: 740, height: 150 };

interface Props {
  window: Window;
  ranges: readonly OwnedRange[];
  /** By slot: what is drawn as bars, if anything, and otherwise the keys, which are dots. */
  counts: Uint32Array | null;
  keys: Uint32Array | null;
  lastKey: LastKey | null;
  name: Namer;
  open: readonly number[];
  /** By port, what has become of a master that is down or doubted. */
  flags: ReadonlyMap<number, string>;
  /** The masters whose slots nobody serves. */
  struck: readonly number[];
  onZoom: (by: 1 | -1, slot: number) => void;
  /** Where the chosen slots are being held, or have been let go: over a node, or over none. */
  onCarry: (port: number | null, dropped: boolean) => void;
}

interface Gesture {
  from: Point;
  anchor: number;
  carrying: boolean;
  /** Null until it has moved. */
  at: Point | null;
}

const rect = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });
const select = (selection: Span): void => slotsState.set({ selection });

function pointOf({ clientX, clientY, currentTarget }: MouseEvent, scale: number): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [(clientX - left) / scale, (clientY - top) / scale];
}

function nodeUnder({ clientX, clientY }: MouseEvent): number | null {
  const card = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-drop]');
  return card ? Number(card.dataset.drop) : null;
}

/** A bar for each bin, in its owner's colour. The tallest says what it stands for. */
function Heat({
  grid,
  counts,
  ranges,
}: { grid: Grid; counts: Uint32Array } & Pick<Props, 'ranges'>): ReactNode {
  const all = bins(grid, counts);
  const most = Math.max(...all.map(({ value }) => value));
  const tallest = all.find(({ value }) => value === most);
  const room = Math.max(0, grid.rowHeight - HEAD - 1);
  return (
    <>
      {all.map((bin) => {
        const height = Math.max(1.5, (room * bin.value) / most);
        return (
          <rect
            key={bin.first}
            className={styles.heat}
            data-hue={hueOf(ownerIn(ranges, bin.first) ?? 0)}
            x={bin.x + 0.5}
            y={bin.y + bin.height - height}
            width={bin.width - 1}
            height={height}
          >
            <title>{`${spanText(bin)}: ${count(bin.value)}`}</title>
          </rect>
        );
      })}
      {tallest && grid.window.size > CLOSEST && (
        <text className={styles.tallest} x={tallest.x + tallest.width / 2} y={tallest.y + HEAD + 10}>
          {count(most)}
        </text>
      )}
    </>
  );
}

function Cells({ grid }: { grid: Grid }): ReactNode {
  return Array.from({ length: CLOSEST }, (_, index) => {
    const slot = grid.window.first + index;
    const { x, y, width, height } = grid.pieces({ first: slot, last: slot })[0]!;
    return (
      <g key={slot} className={styles.slot} data-slot={slot}>
        <rect x={x} y={y + HEAD} width={width} height={Math.max(0, height - HEAD)} />
        <text x={x + width / 2} y={y + (height + HEAD) / 2 + 4}>
          {slot}
        </text>
      </g>
    );
  });
}

export function Rows(props: Props): ReactNode {
  const { window, ranges, counts, keys, lastKey, name, open, flags, struck, onZoom, onCarry } = props;
  const text = useText(slotsText).map;
  const { selection } = useRun(slotsState.of);
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [gesture, setGesture] = useState<Gesture | null>(null);
  // On a larger stage the text grows too.
  const least = Math.max(1, (use(LeastText) ?? 0) / SMALLEST_FONT);
  const scale = size ? clamp(Math.min(size.width / PLAIN.width, size.height / PLAIN.height), least, 2.4) : 1;
  const inner = size && { width: size.width / scale, height: size.height / scale };
  const grid = inner && new Grid(window, inner);

  function onPointerDown(event: PointerEvent): void {
    if (!grid || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from = pointOf(event, scale);
    const carrying = (event.target as Element).closest('[data-chosen]') !== null;
    setGesture({ from, anchor: grid.slotAt(from), carrying, at: null });
  }

  function onPointerMove(event: PointerEvent): void {
    if (!grid || !gesture) return;
    const at = pointOf(event, scale);
    if (!gesture.at && Math.hypot(at[0] - gesture.from[0], at[1] - gesture.from[1]) < SLACK) return;
    setGesture({ ...gesture, at });
    const slot = grid.slotAt(at);
    if (gesture.carrying) onCarry(nodeUnder(event), false);
    else select({ first: Math.min(slot, gesture.anchor), last: Math.max(slot, gesture.anchor) });
  }

  function onPointerUp(event: PointerEvent): void {
    setGesture(null);
    if (gesture && !gesture.at) select({ first: gesture.anchor, last: gesture.anchor });
    else if (gesture?.carrying) onCarry(nodeUnder(event), true);
  }

  function onPointerCancel(): void {
    setGesture(null);
    onCarry(null, true);
  }

  return (
    <div
      ref={ref}
      className={styles.rows}
      {...{ onPointerDown, onPointerMove, onPointerUp, onPointerCancel }}
      onDoubleClick={(event) => grid && onZoom(event.shiftKey ? -1 : 1, grid.slotAt(pointOf(event, scale)))}
    >
      {grid && (
        <svg
          viewBox={`0 0 ${inner.width} ${inner.height}`}
          role="img"
          aria-label={text.label}
          data-diagram
          data-window={`${window.first}+${window.size}`}
        >
          <g data-settled>
            {grid.rows.map((row) => (
              <g key={row.y} className={styles.row}>
                <rect x={row.x + 1} y={row.y + 1} width={row.width - 2} height={row.height - 2} rx={3} />
                <text x={row.x - 6} y={row.y + row.height / 2 + 4}>
                  {row.first}
                </text>
              </g>
            ))}
            {ownedPieces(grid, ranges, name).map(({ range, label, ...piece }) => (
              <g
                key={piece.first}
                className={styles.owned}
                data-hue={hueOf(range.port)}
                data-owner={range.port}
                data-flag={flags.get(range.port)}
                data-struck={struck.includes(range.port) || undefined}
                data-range={`${range.first}-${range.last}`}
              >
                <title>{`${name(range.port)} (${range.port}) · ${spanText(range)}`}</title>
                <rect {...rect(piece)} rx={Math.min(3, piece.width / 3)} />
                {struck.includes(range.port) && (
                  <path
                    d={`M${piece.x} ${piece.y}l${piece.width} ${piece.height}m0 ${-piece.height}l${-piece.width} ${piece.height}`}
                  />
                )}
                <text x={piece.x + piece.width / 2} y={piece.y + HEAD / 2 + 4.5}>
                  {label.includes('·') && flags.has(range.port)
                    ? `${name(range.port)} · ${flags.get(range.port)}`
                    : label}
                </text>
              </g>
            ))}
            {counts && <Heat {...{ grid, counts, ranges }} />}
            {keys && !counts && <KeyDots {...{ grid, keys, ranges, lastKey, name }} />}
            {window.size === CLOSEST && <Cells grid={grid} />}
            {open.flatMap((slot) =>
              grid.pieces({ first: slot, last: slot }).map((piece) => (
                <rect
                  key={slot}
                  className={styles.open}
                  data-open={slot}
                  {...rect(piece)}
                  width={Math.max(3, piece.width)}
                >
                  <title>{text.open(slot)}</title>
                </rect>
              )),
            )}
            {selection &&
              grid
                .pieces(selection)
                .map((piece) => (
                  <rect
                    key={piece.y}
                    className={styles.chosen}
                    data-chosen
                    {...rect(piece)}
                    width={Math.max(3, piece.width)}
                  />
                ))}
          </g>
        </svg>
      )}
      {selection && gesture?.carrying && gesture.at && (
        <span className={styles.carried} style={{ left: gesture.at[0] * scale, top: gesture.at[1] * scale }}>
          {text.slots(sizeOf(selection))}
        </span>
      )}
    </div>
  );
}
