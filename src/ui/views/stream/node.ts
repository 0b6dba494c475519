/** One listpack of a stream: its master ID, then its entries with the groups' cursors between them. */
import type { Gap, StreamEntryFrame, StreamNodeFrame } from '../../../world/api';
import { address, byteSize, count } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  clamp,
  isGap,
  type Item,
  type Options,
  type Span,
  spansWidth,
  type Tip,
} from '../../kit/drawing/shapes';
import { type Chip, chipRow } from './chips';
import { streamText } from './text';

export const ROW_HEIGHT = 38;
const INSET = 4;
const PADDING = 8;
const CHIP_HEIGHT = ROW_HEIGHT - 2 * INSET;
/** The picture shrinks before a node of so few entries hides any. */
const FEW = 4;
const WIDEST_FIELDS = [90, 66, 60, 60];

export interface NodeStyle extends Options {
  shortId: (id: string) => string;
  open?: (node: number, entry: number) => void;
}

function headerOf(node: StreamNodeFrame, { language }: Options): [Span[], Span[]] {
  const facts = `${streamText[language].entries(node.live)} · ${byteSize(node.block.size)}`;
  return [[{ text: node.master, font: 'strong' }], [{ text: facts, font: 'note' }]];
}

export function headerWidth(node: StreamNodeFrame, options: Options): number {
  return Math.max(...headerOf(node, options).map(spansWidth)) + 2 * PADDING;
}

function entryChip(entry: StreamEntryFrame, node: StreamNodeFrame, style: NodeStyle): Chip {
  const { id, index, fields, sameFields, deleted, opened, mark } = entry;
  const { open } = style;
  const text = streamText[style.language];
  const name = style.shortId(id);
  const stored = sameFields ? fields.filter((_, i) => i % 2 === 1) : fields;
  const body = deleted ? text.tombstone : stored.join(' ');
  const inner = Math.max(
    textWidth(name, 'code'),
    Math.min(textWidth(body, 'small'), WIDEST_FIELDS[style.squeeze]!),
  );
  const rect = { x: 0, y: 0, width: inner + 10, height: CHIP_HEIGHT };
  const item = box(`entry:${id}`, rect, mark ?? (deleted ? 'muted' : 'plain'), [
    [{ text: name, font: opened ? 'strong' : 'code', tone: deleted ? 'muted' : undefined }],
    [{ text: cutEnd(body, inner, 'small'), font: 'small' }],
  ]);
  const action = open && !opened ? () => open(node.index, index) : undefined;
  const tip: Tip = {
    heading: deleted ? `${id} · ${text.tombstone}` : id,
    rows: fields.flatMap((code, i) => (i % 2 === 0 ? { code, meaning: fields[i + 1]! } : [])),
    note: action && text.tip.open,
  };
  const last = node.live + node.deleted - 1;
  const atCursor = node.cursors.some(({ passed }) => passed === index || passed === index + 1);
  return {
    item: { ...item, mark, tip, action, data: { kind: 'entry', id, deleted, opened } },
    weight:
      opened || (style.squeeze === 0 && last < FEW)
        ? Infinity
        : mark
          ? 4
          : index === 0 || index === last
            ? 3
            : atCursor
              ? 2
              : 1,
  };
}

/** A post between the entries that the group has been given and those that it has not, flying the group's name. */
function cursorChip({ group, mark }: StreamNodeFrame['cursors'][number], at: number, style: NodeStyle): Chip {
  const name = cut(group || '""', 54, 'small');
  const width = clamp(textWidth(name, 'small'), 7, 54) + 9;
  const tone = mark ?? 'structure';
  const item: Item = {
    id: `cursor:${group}:${at}`,
    x: 0,
    y: 0,
    width,
    height: CHIP_HEIGHT,
    cells: [
      { x: 0, y: 0, width, height: 16, tone },
      { x: -0.5, y: 0, width: 2.5, height: CHIP_HEIGHT, tone, look: 'bar' },
    ],
    labels: [{ x: 5, y: 8, anchor: 'start', spans: [{ text: name, font: 'small', tone }] }],
    mark,
    unbadged: true,
    title: `${group}: ${streamText[style.language].tip.cursor}`,
    data: { kind: 'cursor', group },
  };
  return { item, weight: Infinity };
}

function nodeTip({ master, live, deleted, block }: StreamNodeFrame, { language, details }: Options): Tip {
  const { tip } = streamText[language];
  const rows: Tip['rows'] = [
    { code: master, meaning: tip.master },
    { code: count(live), meaning: tip.live },
    { code: count(deleted), tone: 'muted', meaning: tip.deleted },
    { code: `${count(block.size)} / ${count(block.allocated)}`, meaning: tip.bytes },
  ];
  if (details) rows.push({ code: address(block), tone: 'structure', meaning: tip.address });
  return { heading: 'listpack', rows };
}

export function layoutNode(
  node: StreamNodeFrame,
  x: number,
  y: number,
  header: number,
  style: NodeStyle,
): Item[] {
  const { master, mark, opened } = node;
  const cursorsAt = (passed: number): Chip[] =>
    node.cursors
      .filter((cursor) => cursor.passed === passed)
      .map((cursor, _, all) =>
        cursorChip(cursor, all.filter(({ group }) => group === cursor.group).indexOf(cursor), style),
      );
  const chips = node.entries.flatMap((entry): (Chip | Gap)[] =>
    isGap(entry) ? [entry] : [entryChip(entry, node, style), ...cursorsAt(entry.index + 1)],
  );
  const row = chipRow([...cursorsAt(0), ...chips], {
    id: master,
    x: x + header,
    y: y + INSET,
    width: style.width - x - header - INSET,
    height: CHIP_HEIGHT,
    describeGap: streamText[style.language].moreEntries,
  });
  const size = {
    width: Math.max(header, ...row.map((item) => item.x + item.width + INSET - x)),
    height: ROW_HEIGHT,
  };
  const panel: Item = {
    id: `node:${master}`,
    x,
    y,
    ...size,
    cells: [{ x: 0, y: 0, ...size, tone: mark ?? (opened ? 'structure' : 'muted'), look: 'panel' }],
    labels: headerOf(node, style).map((spans, line) => ({
      x: PADDING,
      y: 12 + 14 * line,
      anchor: 'start',
      spans,
    })),
    backdrop: true,
    mark,
    tip: nodeTip(node, style),
    data: { kind: 'node', id: master, live: node.live, deleted: node.deleted, opened },
  };
  return [panel, ...row];
}
