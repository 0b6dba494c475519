/** A line of text with its place, which can be measured before it is drawn. */
import { cutEnd, textWidth } from '../../../kit/drawing/measure';
import type { Rect } from '../../../kit/drawing/shapes';
import type { EventTone } from '../../../../narrative/caption';

/** No text is smaller. A stage of 1280×450 px shows it at 18 px. */
export const SMALL = 13;

/** An `own` text has the colour of the shape that it stands on. */
export type WordsTone = EventTone | 'ink' | 'own';

/** Ways to say one thing, the fullest first. */
export type Wordings = string[];

export interface Style {
  size: number;
  bold: boolean;
  tone: WordsTone;
}

/** `y` is the middle of the line. */
export interface Words extends Style {
  text: string;
  x: number;
  y: number;
  anchor: 'start' | 'middle' | 'end';
  /** It says what will happen, which an open question hides. */
  forecast?: boolean;
}

export function widthOf(text: string, { size, bold }: Pick<Style, 'size' | 'bold'>): number {
  return bold ? (textWidth(text, 'title') * size) / 12 : (textWidth(text, 'note') * size) / 11;
}

/** The fullest that fits, or else as much of the briefest as does. */
export function fitted(wordings: Wordings, width: number, style: Pick<Style, 'size' | 'bold'>): string {
  const whole = wordings.find((text) => widthOf(text, style) <= width);
  return whole ?? cutEnd(wordings.at(-1) ?? '', (width * 12) / style.size, 'title');
}

export function boundsOf(words: Words): Rect {
  const width = widthOf(words.text, words);
  const x = words.x - { start: 0, middle: width / 2, end: width }[words.anchor];
  return { x, y: words.y - 0.58 * words.size, width, height: 1.16 * words.size };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
