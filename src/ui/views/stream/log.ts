/** The entries in one row, oldest first, each listpack's in a frame. The row follows the step or the first cursor. */
import type { StreamEntryFrame, StreamFrame, StreamNodeFrame } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import { box, clamp, isGap, type Item, type Span, sum, withoutGaps } from '../../kit/drawing/shapes';
import type { NodeStyle } from './node';
import { streamText } from './text';

export const LOG = { top: 48, height: 48 };
const INSET = 5;
const SPACE = 10;
const EDGE = 66;

/** An entry, a run of `count` hidden ones, or with neither the room in a listpack that is still empty. */
interface Slot {
  node: StreamNodeFrame;
  entry?: StreamEntryFrame;
  count: number;
}

export interface Log {
  items: Item[];
  width: number;
  /** The entries that are drawn, by ID. */
  entries: Map<string, Item>;
  /** Where a group's cursor stands. */
  cursorAt: (group: string, lastId: string) => number;
}

function isAfter(a: string, b: string): boolean {
  const [left, right] = [a, b].map((id) =>
    id
      .split('-')
      .map((part) => part.padStart(20, '0'))
      .join(''),
  );
  return left! > right!;
}

function slotsOf(node: StreamNodeFrame): Slot[] {
  if (node.entries.length === 0) return [{ node, count: 0 }];
  return node.entries.map((each) =>
    isGap(each) ? { node, count: each.count } : { node, entry: each, count: 1 },
  );
}

function focusOf(slots: Slot[], { step }: StreamFrame): number {
  const found = [
    slots.findLastIndex(({ entry }) => entry?.mark !== undefined || (entry && entry.id === step?.id)),
    step ? slots.findLastIndex(({ entry }) => entry?.opened) : -1,
    slots.findLastIndex(({ node }) => step && node.opened),
    slots.findIndex(
      ({ node, entry }) =>
        entry && node.cursors.some(({ passed }) => Math.max(0, passed - 1) === entry.index),
    ),
  ];
  return found.find((at) => at >= 0) ?? slots.length - 1;
}

function entryItem(entry: StreamEntryFrame, x: number, width: number, style: NodeStyle): Item {
  const { id, fields, deleted, mark } = entry;
  const text = streamText[style.language];
  const name = style.shortId(id);
  const font = textWidth(name, 'large') <= width - 6 ? 'large' : 'strong';
  const rect = { x, y: LOG.top + INSET, width, height: LOG.height - 2 * INSET };
  const item = box(`entry:${id}`, rect, mark ?? (deleted ? 'empty' : 'plain'), [
    [{ text: cut(name, width - 6, font), font, tone: deleted ? 'muted' : undefined }],
    [{ text: cutEnd(deleted ? text.tombstone : fields.join(' '), width - 6, 'small'), font: 'small' }],
  ]);
  const rows = fields.flatMap((code, i) => (i % 2 === 0 ? { code, meaning: fields[i + 1]! } : []));
  return { ...item, mark, tip: { heading: id, rows }, data: { kind: 'entry', id, deleted } };
}

export function layoutLog(frame: StreamFrame, style: NodeStyle): Log {
  const text = streamText[style.language];
  const { page } = frame;
  const all = withoutGaps(frame.nodes).flatMap(slotsOf);
  const column = style.width < 480 ? 68 : 78;
  const pitch = column + SPACE;
  const whole = page.size === page.total && all.length * pitch <= style.width;
  const size = whole ? all.length : Math.min(all.length, Math.floor((style.width - 2 * EDGE) / pitch));
  const first = clamp(focusOf(all, frame) - ((size - 1) >> 1), 0, all.length - size);
  const shown = all.slice(first, first + size);

  const edge = (id: string, x: number, hidden: Slot[], nodes: number): Item[] => {
    const entries = sum(hidden.map(({ count }) => count));
    const lines: Span[][] = [];
    if (entries > 0) lines.push([{ text: `+${shortCount(entries)}`, font: 'strong', tone: 'muted' }]);
    if (nodes > 0)
      lines.push(...text.andNodes(shortCount(nodes)).map((words): Span[] => [{ text: words, font: 'note' }]));
    if (lines.length === 0) return [];
    const title = [entries > 0 && text.moreEntries(entries), nodes > 0 && text.moreNodes(nodes)]
      .filter(Boolean)
      .join(', ');
    return [
      {
        ...box(id, { x, y: LOG.top, width: EDGE - 6, height: LOG.height }, 'empty', lines),
        title,
        data: { kind: 'gap', count: entries, nodes },
      },
    ];
  };
  const before = edge('earlier', 0, all.slice(0, first), page.offset);
  const left = before.length * EDGE;
  const right = left + size * pitch;
  const after = edge('later', right + 6, all.slice(first + size), page.total - page.offset - page.size);

  const entries = new Map<string, Item>();
  const cards = shown.map(({ node, entry, count }, at): Item => {
    const x = left + at * pitch + SPACE / 2;
    if (entry) {
      const item = entryItem(entry, x, column, style);
      entries.set(entry.id, item);
      return item;
    }
    const rect = { x, y: LOG.top + INSET, width: column, height: LOG.height - 2 * INSET };
    const item = box(
      `gap:${node.master}:${at}`,
      rect,
      'empty',
      count > 0 ? [[{ text: `+${shortCount(count)}`, font: 'strong', tone: 'muted' }]] : [],
    );
    return { ...item, title: count > 0 ? text.moreEntries(count) : undefined, data: { kind: 'gap', count } };
  });
  const frames = [...new Set(shown.map(({ node }) => node))].map((node): Item => {
    const x = left + shown.findIndex((slot) => slot.node === node) * pitch + 1;
    const width = shown.filter((slot) => slot.node === node).length * pitch - 2;
    const { master, mark, live, deleted } = node;
    return {
      ...box(`node:${master}`, { x, y: LOG.top, width, height: LOG.height }, mark ?? 'muted', []),
      backdrop: true,
      mark,
      title: `listpack ${master} · ${text.entries(live)}`,
      data: { kind: 'node', id: master, live, deleted },
    };
  });

  const cursorAt = (group: string, lastId: string): number => {
    const passed = all.findLastIndex(({ entry }) => entry && !isAfter(entry.id, lastId)) + 1;
    const inFrame = all.some(({ node }) => node.cursors.some((cursor) => cursor.group === group));
    if (before[0] && (passed < first || (passed === 0 && !inFrame))) return EDGE / 2;
    if (after[0] && (passed > first + size || (passed === all.length && !inFrame))) return right + EDGE / 2;
    return left + clamp(passed - first, 0, size) * pitch;
  };
  return {
    items: [...frames, ...before, ...cards, ...after],
    width: right + after.length * EDGE,
    entries,
    cursorAt,
  };
}
