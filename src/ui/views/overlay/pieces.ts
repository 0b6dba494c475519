/** What the three overlays' diagrams share. */
import type { Page } from '../../../world/api';
import {
  caption,
  type Cell,
  clamp,
  type Item,
  type Label,
  type Rect,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';

export const PADDING = 9;

export function panel(id: string, rect: Rect, data?: Item['data'], tone: Tone = 'plain'): Item {
  const { width, height } = rect;
  const cells: Cell[] = [{ x: 0, y: 0, width, height, tone, look: 'panel' }];
  return { id, ...rect, cells, labels: [], backdrop: true, data };
}

export function heading(id: string, x: number, name: string, ...notes: (string | false)[]): Item {
  return caption(id, x + PADDING, 5, [
    { text: name, font: 'title' },
    { text: `  ${notes.filter(Boolean).join(' · ')}`, font: 'note' },
  ]);
}

export function aligned(anchor: Label['anchor'], x: number, y: number, ...spans: Span[]): Label {
  return { x, y, anchor, spans };
}

/** The whole of something long, as a bar for each slice's share, with a frame around the part that is in view. */
export function overview(slices: number[], page: Page, rect: Rect, title: string): Item[] {
  const { width, height } = rect;
  const each = (width - 4) / slices.length;
  const bars = slices.flatMap((share, slice): Cell[] => {
    const tall = Math.max(2, share * (height - 4));
    const bar = { x: 2 + slice * each, y: height - 2 - tall, width: each * 0.8, height: tall };
    return share > 0 ? [{ ...bar, tone: 'structure', look: 'bar' }] : [];
  });
  const wide = Math.max(5, (page.size / page.total) * width);
  const left = clamp(((page.offset + page.size / 2) / page.total) * width - wide / 2, 0, width - wide);
  const edge = (y: number): Cell => ({ x: 0, y, width: wide, height: 3, tone: 'visited', look: 'bar' });
  const side = (x: number): Cell => ({ x, y: 1, width: 1, height: height + 4, tone: 'visited', look: 'bar' });
  return [
    {
      id: 'overview',
      ...rect,
      cells: [{ x: 0, y: 0, width, height, tone: 'muted', look: 'patch' }, ...bars],
      labels: [],
      title,
      data: { kind: 'overview' },
    },
    {
      id: 'window',
      x: rect.x + left,
      y: rect.y - 3,
      width: wide,
      height: height + 6,
      cells: [edge(0), edge(height + 3), side(0), side(wide - 1)],
      labels: [],
    },
  ];
}
