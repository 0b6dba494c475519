/** A quicklist: a doubly linked row of nodes, each with a few of its items and a gauge of how full it is. */
import type { QuicklistFrame, QuicklistNodeFrame } from '../../../world/api';
import { address, byteSize, count, shortCount } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  clamp,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Label,
  type Link,
  type Options,
  type Rect,
  type Span,
  sum,
  type Tip,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { around } from '../../kit/drawing/around';
import { type QuicklistText, quicklistText } from './text';

const TITLE = 21;
const PADDING = 6;
const NAME = 21;
const GAUGE = 26;
const CHIP = { height: 17, space: 2, widest: 96 };
const LINK = 20;
const GAP_WIDTH = 34;
const NARROWEST = 76;

type Chip = QuicklistNodeFrame['items'][number];

function chipText(chip: Chip): string {
  return isGap(chip) ? `+${shortCount(chip.count)}` : chip.text;
}

function chipWidth(chip: Chip): number {
  return clamp(textWidth(chipText(chip), 'code') + 8, 18, CHIP.widest);
}

/** Chips flow into as many rows as `width` makes them. Their places are relative to the node. */
function flowChips(chips: Chip[], width: number): Rect[] {
  let [x, y] = [PADDING, NAME];
  return chips.map((chip) => {
    const own = Math.min(chipWidth(chip), width - 2 * PADDING);
    if (x + own > width - PADDING + 0.01) [x, y] = [PADDING, y + CHIP.height + CHIP.space];
    const rect = { x, y, width: own, height: CHIP.height };
    x += own + CHIP.space;
    return rect;
  });
}

function chipItem(chip: Chip, rect: Rect, node: QuicklistNodeFrame, text: QuicklistText): Item {
  const label = cut(chipText(chip), rect.width - 4, 'code');
  if (isGap(chip)) {
    const item = box(`rest:${node.id}:${chip.id}`, rect, 'empty', [[{ text: label, font: 'small' }]]);
    return { ...item, title: text.moreItems(chip.count), data: { kind: 'gap', count: chip.count } };
  }
  const tone = chip.mark ?? (node.compressed ? 'muted' : 'plain');
  return {
    ...box(`item:${chip.id}`, rect, tone, [[{ text: label, font: 'code' }]]),
    mark: chip.mark,
    title: chip.text,
    data: { kind: 'item', id: chip.id, node: node.id, text: chip.text },
  };
}

function nodeTip(node: QuicklistNodeFrame, packed: string, details: boolean, text: QuicklistText): Tip {
  const rows: Tip['rows'] = [
    { code: count(node.count), meaning: text.tip.count },
    { code: byteSize(node.bytes), meaning: text.tip.bytes(packed) },
  ];
  if (node.compressed)
    rows.push({ code: byteSize(node.lzfBytes), tone: 'muted', meaning: text.tip.compressed });
  if (details)
    rows.push({ code: address(node.block), tone: 'structure', meaning: text.tip.block(node.block.size) });
  return { heading: text.node(node.index), rows };
}

function nodeItem(
  node: QuicklistNodeFrame,
  rect: Rect,
  frame: QuicklistFrame,
  options: Options,
  shown: boolean,
): Item {
  const text = quicklistText[options.language];
  const { width, height } = rect;
  const inner = width - 2 * PADDING;
  const byEntries = frame.fill.unit === 'entries';
  const fullness = Math.min(1, (byEntries ? node.count : node.bytes) / frame.fill.limit);
  const track = { x: PADDING, y: height - GAUGE + 4, width: inner, height: 4 };
  const cells: Cell[] = [
    { x: 0, y: 0, width, height, tone: node.mark ?? (shown ? 'structure' : 'muted'), look: 'panel' },
    { ...track, tone: 'muted', look: 'patch' },
    { ...track, width: Math.max(2, inner * fullness), tone: 'structure', look: 'bar' },
  ];
  const ends = [node.index === 0 && text.head, node.index === frame.nodeCount - 1 && text.tail].filter(
    Boolean,
  );
  const name = ends.join(' · ') || `#${node.index}`;
  const amount = byEntries ? `${node.count}/${frame.fill.limit}` : byteSize(node.bytes);
  const packed = `LZF ${byteSize(node.lzfBytes)}`;
  const brief = textWidth(packed, 'small') > inner + 4 ? `LZF ${shortCount(node.lzfBytes)}` : packed;
  const figure = node.compressed ? brief : amount;
  const labels: Label[] = [
    { x: PADDING, y: 11, anchor: 'start', spans: [{ text: cut(name, inner, 'title'), font: 'title' }] },
    {
      x: PADDING,
      y: height - 10,
      anchor: 'start',
      spans: [
        {
          text: cutEnd(figure, inner + 4, 'small'),
          font: 'small',
          tone: node.compressed ? 'structure' : undefined,
        },
      ],
    },
  ];
  const items = [text.items(node.count), `×${node.count}`].find(
    (words) => textWidth(name, 'title') + textWidth(words, 'note') + 4 < inner,
  );
  if (!byEntries && items) {
    labels.push({ x: width - PADDING, y: 11, anchor: 'end', spans: [{ text: items, font: 'note' }] });
  }
  const { id, index, compressed, opened } = node;
  return {
    id: `node:${id}`,
    ...rect,
    cells,
    labels,
    backdrop: true,
    mark: node.mark,
    tip: nodeTip(node, frame.packed, options.details, text),
    data: { kind: 'node', id, index, count: node.count, compressed, opened },
  };
}

function titleOf({ fill, nodeCount, compressDepth, packed }: QuicklistFrame, text: QuicklistText): Span[] {
  const limit = fill.unit === 'entries' ? text.items(fill.limit) : byteSize(fill.limit);
  const notes = [
    text.summary(nodeCount, limit, packed),
    ...(compressDepth > 0 ? [text.depth(compressDepth)] : []),
  ];
  return [
    { text: text.name, font: 'title' },
    { text: `  ${notes.join(' · ')}`, font: 'note' },
  ];
}

export interface Opening {
  /** Whether the opened node's listpack is drawn below. */
  unfolded: boolean;
  open?: (index: number) => void;
  close?: () => void;
}

/** At the last squeeze, only as many nodes as there is room for. */
function narrow(frame: QuicklistFrame, { width, squeeze }: Options): QuicklistFrame {
  const needed = sum(frame.nodes.map((node) => (isGap(node) ? GAP_WIDTH : NARROWEST) + LINK)) - LINK;
  if (squeeze < 3 || needed <= width) return frame;
  const most = Math.max(1, Math.floor((width + LINK - 2 * (GAP_WIDTH + LINK)) / (NARROWEST + LINK)));
  return { ...frame, nodes: around(frame.nodes, most, (node) => node.mark ?? node.opened) };
}

export function layoutQuicklist(
  whole: QuicklistFrame,
  options: Options,
  { unfolded, open, close }: Opening,
): Drawing {
  const text = quicklistText[options.language];
  const frame = narrow(whole, options);
  const top = options.details ? TITLE : 0;
  const nodes = withoutGaps(frame.nodes);
  const gaps = frame.nodes.length - nodes.length;
  const share = (options.width - gaps * GAP_WIDTH - (frame.nodes.length - 1) * LINK) / nodes.length;
  const oneRow = (node: QuicklistNodeFrame): number =>
    Math.max(
      nodes.length > 1 ? NARROWEST : 150,
      sum(node.items.map((chip) => chipWidth(chip) + CHIP.space)) - CHIP.space + 2 * PADDING,
    );
  const wrapped = sum(nodes.map(oneRow)) > share * nodes.length;
  const widths = new Map(
    nodes.map((node) => {
      const least = options.squeeze === 0 ? Math.max(...node.items.map(chipWidth), 0) + 2 * PADDING : 0;
      return [node, wrapped ? Math.max(NARROWEST, least, Math.min(share, oneRow(node))) : oneRow(node)];
    }),
  );
  const chips = new Map(nodes.map((node) => [node, flowChips(node.items, widths.get(node)!)]));
  const height = Math.max(NAME, ...[...chips.values()].flat().map((chip) => chip.y)) + CHIP.height + GAUGE;

  const items = options.details ? [caption('title', 0, 1, titleOf(frame, text))] : [];
  const links: Link[] = [];
  let x = 0;
  frame.nodes.forEach((node, at) => {
    const rect = { x, y: top, width: isGap(node) ? GAP_WIDTH : widths.get(node)!, height };
    if (isGap(node)) {
      const gap = box(`gap:${node.id}`, rect, 'empty', [[{ text: chipText(node), font: 'small' }]]);
      items.push({ ...gap, title: text.moreNodes(node.count), data: { kind: 'gap', count: node.count } });
    } else {
      const shown = unfolded && node.opened;
      const item = nodeItem(node, rect, frame, options, shown);
      const action = shown ? close : open && !node.compressed ? () => open(node.index) : undefined;
      items.push(
        open && action
          ? { ...item, action, tip: { ...item.tip!, note: text.tip[shown ? 'close' : 'open'] } }
          : item,
      );
      chips.get(node)!.forEach((chip, position) => {
        items.push(chipItem(node.items[position]!, { ...chip, x: x + chip.x, y: top + chip.y }, node, text));
      });
    }
    const y = top + height / 2;
    if (at > 0) {
      links.push(
        {
          id: `next:${node.id}`,
          points: [
            [x - LINK, y - 6],
            [x, y - 6],
          ],
          data: { kind: 'next' },
        },
        {
          id: `prev:${node.id}`,
          points: [
            [x, y + 6],
            [x - LINK, y + 6],
          ],
          dashed: true,
          data: { kind: 'prev' },
        },
      );
    }
    x += rect.width + LINK;
  });
  return { ...enclose(items, links), wrapped };
}
