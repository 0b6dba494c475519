/** From a key to the part that is hashed, to its CRC16, to a slot, to a node. */
import type { KeyHash, OwnedRange } from '../../../world/cluster/api';
import { binary } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Span,
} from '../../kit/drawing/shapes';
import { slotBar, slotMarker, slotX } from './bar';
import { hueOf, type NamedOptions, NARROW, ownerIn } from './owners';
import { slotsText } from './text';

export const HASH_STEPS = ['key', 'tag', 'crc', 'slot', 'node'] as const;

const HEIGHT = 44;
const GAP = 26;
const TOP = 18;
const BAR_TOP = 134;
const SECOND_ROW = 88;

/** Only the first `step + 1` stages are filled in. */
export function layoutHash(
  hash: KeyHash,
  ranges: readonly OwnedRange[],
  step: number,
  options: NamedOptions,
): Drawing {
  const text = slotsText[options.language].hash;
  // On a phone the stages take two rows, and the second begins with the CRC.
  const narrow = options.width < NARROW;
  const width = narrow ? 146 + 80 + 70 + 2 * GAP : clamp(options.width, 620, 740);
  const spare = narrow ? width - GAP : width - 4 * GAP - 146 - 80 - 70;
  const drop = narrow ? SECOND_ROW : 0;
  const widths = [spare * 0.58, spare * 0.42, 146, 80, 70];
  const owner = ownerIn(ranges, hash.slot);
  const bits = binary(hash.crc, 16);

  const room = widths[0]! - 12;
  const share = room / [hash.before, hash.tag, hash.after].filter(Boolean).length;
  const whole = hash.before + hash.tag + hash.after;
  const piece = (part: string): string =>
    cut(whole, room, 'code') === whole ? part : cut(part, share, 'code');
  const contents: Span[][][] = [
    [
      [
        { text: piece(hash.before), font: 'code', tone: step > 0 ? 'muted' : 'plain' },
        { text: piece(hash.tag), font: step > 0 ? 'strong' : 'code', tone: step > 0 ? 'structure' : 'plain' },
        { text: piece(hash.after), font: 'code', tone: step > 0 ? 'muted' : 'plain' },
      ],
    ],
    [[{ text: cut(hash.tag, widths[1]! - 12, 'strong'), font: 'strong', tone: 'structure' }]],
    [
      [{ text: String(hash.crc), font: 'strong' }],
      [
        { text: `${bits.slice(0, 2)} `, font: 'small' },
        { text: bits.slice(2), font: 'small', tone: step > 2 ? 'current' : undefined },
      ],
    ],
    [[{ text: String(hash.slot), font: 'large', tone: 'current' }]],
    owner === null
      ? [[{ text: '—', font: 'large' }]]
      : [[{ text: options.name(owner), font: 'large' }], [{ text: String(owner), font: 'small' }]],
  ];

  const items: Item[] = [];
  const links: Link[] = [];
  let x = 0;
  HASH_STEPS.forEach((stage, index) => {
    const turns = narrow && stage === 'crc';
    if (turns) x = 0;
    const top = TOP + (index >= HASH_STEPS.indexOf('crc') ? drop : 0);
    const rect = { x, y: top, width: widths[index]!, height: HEIGHT };
    const reached = index <= step;
    const item = box(stage, rect, reached ? 'plain' : 'empty', reached ? contents[index]! : []);
    item.labels.push(
      centred(rect.width / 2, -10, stage === 'tag' && !hash.tagged ? text.whole : text[stage], 'note'),
    );
    const hue = stage === 'node' && reached && owner !== null ? hueOf(owner) : undefined;
    items.push({ ...item, title: stage === 'key' ? whole : undefined, data: { stage, hue } });
    const y = top + HEIGHT / 2;
    if (index > 0)
      links.push({
        id: stage,
        points: turns
          ? [
              [width - 40, TOP + HEIGHT],
              [width - 40, top - 28],
              [20, top - 28],
              [20, top - 2],
            ]
          : [
              [x - GAP + 2, y],
              [x - 2, y],
            ],
        tone: index === step ? 'current' : 'plain',
      });
    x += rect.width + GAP;
  });

  const bar = { x: 0, y: BAR_TOP + drop, width, height: 32 };
  items.push(...slotBar('map', ranges, bar, options.name));
  if (step >= HASH_STEPS.indexOf('slot')) {
    const from = width - 70 - GAP - 40;
    const to = slotX(hash.slot, bar);
    const turn = TOP + drop + HEIGHT + 22;
    items.push(slotMarker('marker', hash.slot, bar));
    links.push({
      id: 'pointer',
      points: [
        [from, TOP + drop + HEIGHT],
        [from, turn],
        [to, turn],
        [to, bar.y - 22],
      ],
      dashed: true,
    });
  }
  return enclose(items, links, { width, height: bar.y + 38 });
}
