/** The line that joins a HyperLogLog's registers to its answer: the records of them all, and the estimate. */
import type { HyperLogLogFrame } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import { box, caption, type Drawing, type Item, type Link, sum } from '../../kit/drawing/shapes';
import type { hyperLogLogText } from './text';

const HEIGHT = 21;
const CHIP = 20;
const ARROW = 26;

export function recordShapes(
  { histogram, estimate, step, probe }: HyperLogLogFrame,
  y: number,
  width: number,
  text: (typeof hyperLogLogText)['en'],
): Pick<Drawing, 'items' | 'links'> {
  if (estimate === null) return { items: [], links: [] };
  const name = caption('records', 0, y + 3, [{ text: text.allSlots, font: 'note' }]);
  const left = name.width + 4;
  const words = text.distinct(width > 500 ? count(estimate) : shortCount(estimate));
  const wide = textWidth(words, 'title') + 12;
  const used = sum(histogram.slice(1));
  const raised = step === 'hll.raise' ? probe?.count : undefined;

  const chips = (): Item[] =>
    histogram
      .flatMap((registers, value) =>
        Array.from({ length: value > 0 ? registers : 0 }, (_, nth) => ({ value, nth })),
      )
      .map(({ value, nth }, at) => {
        const mark = value === raised && nth === histogram[value]! - 1 ? 'new' : undefined;
        const tone = mark ?? 'structure';
        const rect = { x: left + at * CHIP, y, width: CHIP - 2, height: HEIGHT };
        const chip = box(`record:${value}:${nth}`, rect, tone, [
          [{ text: `${value}`, font: 'strong', tone }],
        ]);
        return { ...chip, mark, unbadged: true, data: { kind: 'record', value } };
      });
  const records =
    used > 0 && left + used * CHIP + ARROW + wide <= width
      ? chips()
      : [caption('used', left, y + 3, [{ text: text.records(used), font: 'note', tone: 'structure' }])];

  const end = records.at(-1)!.x + records.at(-1)!.width;
  const answer = box('distinct', { x: end + ARROW, y, width: wide, height: HEIGHT }, 'structure', [
    [{ text: words, font: 'title', tone: 'structure' }],
  ]);
  const level = y + HEIGHT / 2;
  const link: Link = {
    id: 'estimating',
    points: [
      [end + 3, level],
      [answer.x - 1, level],
    ],
    tone: 'structure',
  };
  return {
    items: [name, ...records, { ...answer, data: { kind: 'distinct', value: estimate } }],
    links: [link],
  };
}
