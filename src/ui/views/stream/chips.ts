/** A row of chips that gives up its least important ones until it fits. */
import type { Gap } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import { box, isGap, type Item, sum } from '../../kit/drawing/shapes';

const SPACE = 3;

export interface Chip {
  gap?: false;
  item: Item;
  /** The lowest goes first. One of `Infinity` always stays. */
  weight: number;
}

interface Row {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
  describeGap: (count: number) => string;
}

function gapText(gap: Gap): string {
  return `+${shortCount(gap.count)}`;
}

function widthOf(chip: Chip | Gap): number {
  return isGap(chip) ? textWidth(gapText(chip), 'small') + 6 : chip.item.width;
}

/** The chip at `at` becomes part of the gaps beside it. */
function without(chips: (Chip | Gap)[], at: number): (Chip | Gap)[] {
  const from = chips[at - 1]?.gap ? at - 1 : at;
  const to = chips[at + 1]?.gap ? at + 2 : at + 1;
  const count = sum(chips.slice(from, to).map((chip) => (isGap(chip) ? chip.count : 1)));
  return chips.toSpliced(from, to - from, { gap: true, id: '', count });
}

export function chipRow(all: (Chip | Gap)[], row: Row): Item[] {
  let chips = all;
  while (sum(chips.map((chip) => widthOf(chip) + SPACE)) - SPACE > row.width) {
    const weights = chips.map((chip) => (isGap(chip) ? Infinity : chip.weight));
    const least = Math.min(...weights);
    if (least === Infinity) break;
    chips = without(chips, weights.lastIndexOf(least));
  }

  let { x } = row;
  let gaps = 0;
  return chips.map((chip) => {
    const rect = { x, y: row.y, width: widthOf(chip), height: row.height };
    x += rect.width + SPACE;
    if (!isGap(chip)) return { ...chip.item, x: rect.x, y: rect.y };
    const item = box(`gap:${row.id}:${gaps++}`, rect, 'empty', [[{ text: gapText(chip), font: 'small' }]]);
    return { ...item, title: row.describeGap(chip.count), data: { kind: 'gap', count: chip.count } };
  });
}

/** Leaves out the leading digits that all these IDs share, since times differ at their ends. */
export function idShortener(ids: string[]): (id: string) => string {
  const [first = ''] = ids;
  let shared = first.indexOf('-') - 3;
  while (
    shared > 0 &&
    !ids.every((id) => id.startsWith(first.slice(0, shared)) && id.indexOf('-') === first.indexOf('-'))
  )
    shared--;
  return (id) => (shared > 2 ? `…${id.slice(shared)}` : id);
}
