/** Everything in the Clients view is a card: a name, and a few words under it. */
import type { Gap, Mark } from '../../../world/api';
import { cut, cutEnd, type Font, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  type Item,
  isGap,
  type Link,
  type Options,
  type Tone,
} from '../../kit/drawing/shapes';
import { clientsText } from './text';

export const CARD = { height: 36, pitch: 44, least: 84, padding: 18 };

/** In less width than this, a row's cards go under its head. */
export const NARROW = 520;

export interface Card {
  gap?: false;
  id: string;
  name: string;
  font: Font;
  note: string;
  tone: Tone;
  mark?: Mark;
  data?: Item['data'];
}

export function card(
  { id, name, font, note, tone, mark, data }: Card,
  x: number,
  y: number,
  most: number,
  least = CARD.least,
): Item {
  const wanted = Math.max(textWidth(name, font), textWidth(note, 'note')) + CARD.padding;
  const width = clamp(wanted, Math.min(least, most), most);
  const shown = (font === 'code' ? cutEnd : cut)(name, width - 10, font);
  const lines = [[{ text: shown, font }], [{ text: cutEnd(note, width - 6, 'note'), font: 'note' as const }]];
  return {
    ...box(id, { x, y, width, height: CARD.height }, mark ?? tone, lines),
    mark,
    data,
    title: shown === name ? undefined : name,
  };
}

export function gapNote(id: string, text: string, x: number, y: number, { count }: Gap): Item {
  return { ...caption(id, x, y, [{ text, font: 'note' }]), data: { gap: count } };
}

/** From the right side of one item to the left side of another, with a bend if they are not level. */
export function arrow(from: Item, to: Item, rest: Partial<Link> = {}): Link {
  const [x1, y1, x2, y2] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
  const points: Link['points'] = [
    [x1, y1],
    [x1 + 4, y1],
    [x2 - 9, y2],
    [x2, y2],
  ];
  return { id: `${from.id} > ${to.id}`, points, ...rest };
}

/** Cards from left to right, which share the room that there is. */
export function cardRow(
  id: string,
  cards: (Card | Gap)[],
  left: number,
  y: number,
  gap: number,
  options: Options,
): Item[] {
  const gaps = cards.filter(isGap).length;
  const most = Math.max(60, (options.width - left - gaps * 44) / (cards.length - gaps) - gap);
  let x = left;
  return cards.map((each, index) => {
    const item = isGap(each)
      ? gapNote(`${id} gap ${index}`, clientsText[options.language].more(each.count), x, y + 11, each)
      : card(each, x, y, Math.min(most, 220));
    x += item.width + gap;
    return item;
  });
}
