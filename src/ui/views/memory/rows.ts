/** A list of things, each with a bar. */
import type { Footprint } from '../../../world/api';
import { cut } from '../../kit/drawing/measure';
import { type Cell, type Item, type Rect, sum, type Tone } from '../../kit/drawing/shapes';
import { backdrop, bar, label, within, words } from '../board/marks';

export const TONES = {
  data: 'structure',
  overhead: 'new',
  rounding: 'visited',
  clients: 'vote',
  pending: 'plain',
  holes: 'removed',
  dirty: 'muted',
} as const;

export type Slices = [amount: number, tone: Tone][];

export interface Row extends Pick<Item, 'id' | 'tip' | 'action' | 'data'> {
  name: string;
  note: string;
  figure: string;
  slices: Slices;
}

const HEADING = 22;
const PITCH = 31;

export const totalOf = ({ data, overhead, rounding }: Footprint): number => data + overhead + rounding;

export function slicesOf(footprint: Footprint): Slices {
  return (['data', 'overhead', 'rounding'] as const).map((part) => [footprint[part], TONES[part]]);
}

/** Bars end to end, at `scale` units of width for each of amount. */
export function stack(slices: Slices, scale: number, y: number, height: number): Cell[] {
  let x = 0;
  return slices.map(([amount, tone]) => {
    const width = amount * scale;
    x += width;
    return bar(x - width, y, width > 3 ? width - 1 : width, height, tone);
  });
}

export function layoutRows(id: string, [title, note]: [string, string], rows: Row[], rect: Rect): Item[] {
  const { x, y, width, height } = rect;
  const most = Math.max(1, ...rows.map(({ slices }) => sum(slices.map(([amount]) => amount))));
  return [
    backdrop(
      id,
      rect,
      [],
      [label(0, 8, 'start', words(title, 'title')), label(width, 8, 'end', words(note))],
    ),
    ...rows
      .slice(0, Math.floor((height - HEADING + 4) / PITCH))
      .map(({ name, note, figure, slices, ...row }, index) => ({
        ...row,
        id: `${id} ${row.id}`,
        x,
        y: y + HEADING + index * PITCH,
        width,
        height: PITCH - 6,
        cells: stack(slices, width / most, 17, 7),
        labels: [
          label(
            0,
            7,
            'start',
            ...within(width - 70, words(`${cut(name, width * 0.42, 'code')}  `, 'code'), words(note)),
          ),
          label(width, 7, 'end', words(figure, 'strong')),
        ],
      })),
  ];
}
