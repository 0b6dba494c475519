/** A key and the clients in line for it. Each has an empty place under it, to which its element travels. */
import type { Gap, QueueFrame } from '../../../world/api';
import { duration } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  type Drawing,
  isGap,
  type Item,
  type Options,
  type Rect,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { arrow, CARD, type Card, cardRow, gapNote, NARROW } from './cards';
import { clientsText } from './text';

const KEY = { width: 190, inset: 6 };
const ELEMENT = { height: 28, most: 84 };
const GAP_WIDTH = 36;

export function queueRow(
  { db, key, ready, items: held, waiters }: QueueFrame,
  y: number,
  options: Options,
): Pick<Drawing, 'items' | 'links'> {
  const text = clientsText[options.language];
  const id = `${db} ${key}`;
  const narrow = options.width < NARROW;
  const height = CARD.height + ELEMENT.height + 10;
  const width = narrow ? options.width : KEY.width;
  const note = ready ? text.ready : text.key(db);
  const head: Item = {
    ...box(id, { x: 0, y, width, height }, ready ? 'visited' : 'structure', []),
    labels: [
      {
        x: 8,
        y: 19,
        anchor: 'start',
        spans: [
          { text: cut(key, width - 24 - textWidth(note, 'note'), 'large'), font: 'large' },
          { text: `  ${note}`, font: 'note' },
        ],
      },
    ],
    backdrop: true,
    title: key,
    data: { queue: key, ready },
  };

  // Served elements are numbered first, so each keeps its ID as it leaves the list.
  const seen = new Map<string, number>();
  const element = (words: string, rect: Rect, tone: 'new' | 'plain'): Item => {
    seen.set(words, (seen.get(words) ?? 0) + 1);
    const font = textWidth(words, 'large') <= rect.width - 8 ? 'large' : 'strong';
    const item = box(`${id} item ${words} ${seen.get(words)}`, rect, tone, [
      [{ text: cutEnd(words, rect.width - 8, font), font }],
    ]);
    return { ...item, title: words, data: { item: words } };
  };

  const cards = waiters.map((waiter): Card | Gap => {
    if (isGap(waiter)) return waiter;
    const { client, command, leftMs, reply, mark } = waiter;
    const woken = reply !== null;
    const left = leftMs === null ? '∞' : duration(leftMs, options.language);
    return {
      id: `${id} ${client}`,
      name: text.client(client),
      font: 'title',
      note: woken ? text.states.woken : `${command} · ${left}`,
      tone: woken ? 'muted' : 'plain',
      mark,
      data: { waiter: client, woken },
    };
  });
  const top = narrow ? y + height + 10 : y;
  const line = cardRow(id, cards, narrow ? 0 : width + 30, top, 8, options);
  const places = waiters.flatMap((waiter, at): Item | never[] => {
    if (isGap(waiter)) return [];
    const { x, width: wide } = line[at]!;
    const rect = { x, y: top + CARD.height + 4, width: wide, height: ELEMENT.height };
    if (waiter.taken !== undefined) return element(waiter.taken, rect, 'new');
    return box(`${id} place ${waiter.client}`, rect, 'empty', [[{ text: text.waiting, font: 'note' }]]);
  });

  // The list's head is on the right, next to the first in line.
  const total = held.reduce((all, each) => all + (isGap(each) ? each.count : 1), 0);
  const level = y + CARD.height + 4;
  const elements: Item[] = [];
  let right = width - KEY.inset;
  for (const { text: words } of withoutGaps(held)) {
    const wide = Math.min(ELEMENT.most, textWidth(words, 'large') + 14);
    if (right - wide < (elements.length + 1 < total ? GAP_WIDTH + KEY.inset : KEY.inset)) break;
    elements.push(
      element(words, { x: right - wide, y: level, width: wide, height: ELEMENT.height }, 'plain'),
    );
    right -= wide + 4;
  }
  const count = total - elements.length;
  if (count > 0)
    elements.push(gapNote(`${id} items gap`, text.more(count), 4, level + 7, { gap: true, id: '', count }));
  const links = line[0] && !narrow ? [arrow({ ...head, height: CARD.height }, line[0])] : [];
  return { items: [head, ...line, ...places, ...elements], links };
}
