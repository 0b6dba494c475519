import type { OwnedRange } from '../../../world/cluster/api';
import { textWidth } from '../../kit/drawing/measure';
import { centred, clamp, type Item, type Rect } from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import { hueOf, SLOTS, spanText } from './owners';

/** The longest of a range's labels that fits. */
export function rangeLabel(range: OwnedRange, width: number, name: Namer): string {
  const labels = [`${name(range.port)} · ${spanText(range)}`, name(range.port)];
  return labels.find((label) => textWidth(label, 'code') + 6 <= width) ?? '';
}

export const slotX = (slot: number, { x, width }: Rect): number => x + ((slot + 0.5) / SLOTS) * width;

/** All the slots in one row. A range that is too narrow to see is drawn wider, over its neighbours. */
export function slotBar(id: string, ranges: readonly OwnedRange[], rect: Rect, name: Namer): Item[] {
  const { height } = rect;
  const whole = { x: 0, y: 0, width: rect.width, height };
  const pieces = ranges.map((range): Item => {
    const width = Math.max(2, ((range.last - range.first + 1) / SLOTS) * rect.width);
    return {
      id: `${id} ${range.first}`,
      x: rect.x + (range.first / SLOTS) * rect.width,
      y: rect.y,
      width,
      height,
      cells: [{ ...whole, width, tone: 'plain' }],
      labels: [centred(width / 2, height / 2, rangeLabel(range, width, name), 'code')],
      title: rangeLabel(range, Infinity, name),
      data: { bar: id, hue: hueOf(range.port), owner: range.port, range: `${range.first}-${range.last}` },
    };
  });
  const ground: Item = { id, ...rect, cells: [{ ...whole, tone: 'empty' }], labels: [], backdrop: true };
  return [ground, ...pieces.sort((a, b) => b.width - a.width)];
}

/** A tick through a bar, with the slot's number above it if there is room. */
export function slotMarker(id: string, slot: number, bar: Rect, numbered = true): Item {
  const x = slotX(slot, bar);
  const half = textWidth(String(slot), 'strong') / 2;
  const middle = clamp(x, bar.x + half, bar.x + bar.width - half) - x + 1.5;
  // It leaves the bar's middle free for the label that is there.
  const ticks = [0, bar.height + 1].map(
    (y) => ({ x: 0, y, width: 3, height: 7, tone: 'current', look: 'bar' }) as const,
  );
  return {
    id,
    x: x - 1.5,
    y: bar.y - 4,
    width: 3,
    height: bar.height + 8,
    cells: ticks,
    labels: numbered ? [centred(middle, -8, String(slot), 'strong', 'current')] : [],
    data: { slot },
  };
}
