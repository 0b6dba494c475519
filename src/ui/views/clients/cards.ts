/** Everything in the Clients view is a card: a name, and a few words under it. */
import type { Gap, Mark } from '../../../world/api';
import { cut, cutEnd, type Font, textWidth } from '../../kit/drawing/measure';
import { box, caption, clamp, type Item, type Link, type Tone } from '../../kit/drawing/shapes';

export const CARD = { height: 36, pitch: 44, least: 84, padding: 18 };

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
