/** What the Disk view's pictures are made of. */
import { cut, cutEnd } from '../../kit/drawing/measure';
import {
  box,
  type Item,
  type Label,
  type Rect,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';

export const LEAST_WIDTH = 660;
export const INSET = 10;
/** Where a picture starts, under its line of facts. */
export const TOP = 24;

export function line(x: number, y: number, spans: Span[], anchor: Label['anchor'] = 'start'): Label {
  return { x, y, anchor, spans };
}

export const note = (text: string, tone?: Tone): Span => ({ text, font: 'note', tone });
export const title = (text: string, tone?: Tone): Span => ({ text, font: 'title', tone });

/** One line of text, which ends or is centred at `x` if asked. */
export function words(
  id: string,
  x: number,
  y: number,
  spans: Span[],
  anchor: Label['anchor'] = 'start',
): Item {
  const width = spansWidth(spans);
  const before = { start: 0, middle: width / 2, end: width }[anchor];
  return { id, x: x - before, y, width, height: 14, cells: [], labels: [line(before, 7, spans, anchor)] };
}

export function facts(heading: Span, rest: (string | false)[], width: number): Item {
  const after = rest.flatMap((fact) => (fact ? [`  ·  ${fact}`] : [])).join('');
  const spans = [heading, note(cutEnd(after, width - spansWidth([heading]), 'note'))];
  return { ...words('facts', 0, 0, spans), data: { facts: true } };
}

/** A white card behind other items, with a heading at its top left and a remark at its top right. */
export function panel(id: string, rect: Rect, heading: Span, remark = '', tone: Tone = 'plain'): Item {
  const aside = note(remark);
  const room = rect.width - 2 * INSET - spansWidth([aside]) - 6;
  return {
    id,
    ...rect,
    backdrop: true,
    cells: [{ x: 0, y: 0, width: rect.width, height: rect.height, tone, look: 'panel' }],
    labels: [
      line(INSET, 15, [{ ...heading, text: cut(heading.text, room, heading.font) }]),
      line(rect.width - INSET, 15, [aside], 'end'),
    ],
  };
}

/** A command or a file's name at the left of a box, and a word about it at the right. */
export function chip(id: string, rect: Rect, tone: Tone, text: string, tag: Span): Item {
  const shown = cutEnd(text, rect.width - 22 - spansWidth([tag]), 'code');
  const middle = rect.height / 2;
  return {
    ...box(id, rect, tone, []),
    labels: [line(7, middle, [{ text: shown, font: 'code' }]), line(rect.width - 8, middle, [tag], 'end')],
    title: shown === text ? undefined : text,
  };
}

/** A track that is filled from the left. */
export function gauge(id: string, rect: Rect, fraction: number, tone: Tone, spans: Span[] = []): Item {
  const { width, height } = rect;
  return {
    id,
    ...rect,
    cells: [
      { x: 0, y: 0, width, height, tone: 'muted', look: 'patch' },
      {
        x: 0,
        y: 0,
        width: fraction > 0 ? Math.max(2, width * Math.min(1, fraction)) : 0,
        height,
        tone,
        look: spans.length > 0 ? 'patch' : undefined,
      },
    ],
    labels: [line(8, height / 2, spans)],
  };
}
