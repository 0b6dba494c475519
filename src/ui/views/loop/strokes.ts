/** What a time line is painted with. What lies ahead of the step in hand is only hinted at. */
import type { LoopChart, LoopLane, LoopSpan } from '../../../world/api';
import { textWidth } from '../../kit/drawing/measure';
import { type Cell, centred, type Item, type Label } from '../../kit/drawing/shapes';

type Stroke = 'wire' | 'wait' | 'io' | 'run';

export interface Stretch {
  start: number;
  end: number;
  stroke: Stroke;
  label?: string;
}

const STROKES: Record<Stroke, Pick<Cell, 'tone' | 'look'> & { share: number }> = {
  wire: { tone: 'plain', look: 'bar', share: 0.12 },
  wait: { tone: 'visited', look: 'bar', share: 0.45 },
  io: { tone: 'plain', look: 'bar', share: 1 },
  run: { tone: 'structure', look: 'bar', share: 1 },
};

export function stretchOf({ start, end, phase, command, poll }: LoopSpan): Stretch {
  return {
    start,
    end,
    stroke: phase === 'execute' ? 'run' : 'io',
    label: phase === 'execute' ? command : poll?.poller,
  };
}

export function clientStretches({ client, trips }: LoopLane, { spans, delay }: LoopChart): Stretch[] {
  return [
    ...trips.flatMap(({ arrived, left, answered }): Stretch[] => [
      { start: arrived - delay, end: arrived, stroke: 'wire' },
      { start: arrived, end: left, stroke: 'wait' },
      ...(answered ? [{ start: left, end: left + delay, stroke: 'wire' } as const] : []),
    ]),
    ...spans.filter((span) => span.client === client).map(stretchOf),
  ];
}

/** Stretches of a kind that would touch on the screen become one cell. */
export function paint(
  stretches: Stretch[],
  x: (time: number) => number,
  height: number,
  now: number,
  thinnest: number,
): Pick<Item, 'cells' | 'labels'> {
  const cells: Cell[] = [];
  const labels: Label[] = [];
  const add = ({ stroke, label }: Stretch, from: number, to: number, ahead: boolean): void => {
    const { share, ...look } = STROKES[stroke];
    const size = { y: (height * (1 - share)) / 2, height: height * share };
    const width = Math.max(thinnest, to - from);
    const named = label !== undefined && textWidth(label, 'strong') + 6 < width;
    const cell: Cell = { x: from, width, ...size, ...look };
    if (named)
      Object.assign(cell, { look: undefined, tone: stroke === 'run' && !ahead ? 'structure' : 'muted' });
    else if (ahead) cell.look = 'rule';
    const last = cells.at(-1);
    const joins = last && !named && last.look === cell.look && last.tone === cell.tone && last.y === cell.y;
    if (joins && from >= last.x && from <= last.x + last.width)
      last.width = Math.max(last.width, from + width - last.x);
    else cells.push(cell);
    if (named)
      labels.push(centred(from + width / 2, height / 2, label, 'strong', ahead ? 'muted' : undefined));
  };
  for (const stroke of Object.keys(STROKES)) {
    for (const stretch of stretches.filter((each) => each.stroke === stroke)) {
      const { start, end } = stretch;
      if (start < now) add(stretch, x(start), x(Math.min(end, now)), false);
      if (end > now) add(stretch, x(Math.max(start, now)), x(end), true);
    }
  }
  return { cells, labels };
}
