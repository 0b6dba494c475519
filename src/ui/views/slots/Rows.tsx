/** The map itself. Dragging across it chooses slots, and dragging what is chosen carries it to a node. */
import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import type { OwnedRange } from '../../../world/cluster/api';
import { useSize } from '../../kit/canvas/useSize';
import { count } from '../../kit/drawing/format';
import { clamp, type Point, type Rect } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { hueOf, ownerIn, sizeOf, spanText } from './owners';
import { slotsState, type Span } from './store';
import { slotsText } from './text';
import { bins, CLOSEST, Grid, ownedPieces, type Window } from './map-layout';
import styles from './slots.module.css';

/** The strip at the top of each row that keeps its owner's name clear. */
const HEAD = 17;
/** A press that moves less than this many pixels is a click. */
const SLACK = 4;
const PLAIN_WIDTH = 800;

interface Props {
  window: Window;
  ranges: readonly OwnedRange[];
  /** By slot. Null colours by owner alone. */
  counts: Uint32Array | null;
  open: readonly number[];
  /** By port, the flag of a master that is believed to be down. */
  flags: ReadonlyMap<number, string>;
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

export function Rows({ window, ranges, counts, open, flags, onZoom, onCarry }: Props): ReactNode {
  const text = useText(slotsText).map;
  const { selection } = useRun(slotsState.of);
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [gesture, setGesture] = useState<Gesture | null>(null);
  // On a larger stage the text grows too.
  const scale = clamp((size?.width ?? 0) / PLAIN_WIDTH, 1, 1.6);
  const inner = size && { width: size.width / scale, height: size.height / scale };
  const grid = inner && new Grid(window, inner);
  const headed = counts !== null || window.size === CLOSEST;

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
            {ownedPieces(grid, ranges).map(({ range, label, ...piece }) => (
              <g
                key={piece.first}
                className={styles.owned}
                data-hue={hueOf(range.port)}
                data-owner={range.port}
                data-flag={flags.get(range.port)}
                data-range={`${range.first}-${range.last}`}
              >
                <title>{`${range.port} · ${spanText(range)}`}</title>
                <rect {...rect(piece)} rx={Math.min(3, piece.width / 3)} />
                <text x={piece.x + piece.width / 2} y={piece.y + (headed ? HEAD : piece.height) / 2 + 4.5}>
                  {label && flags.has(range.port) ? `${range.port} ${flags.get(range.port)}` : label}
                </text>
              </g>
            ))}
            {counts && <Heat {...{ grid, counts, ranges }} />}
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
