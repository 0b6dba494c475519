/**
 * A dict. During a rehash, table 1 lies under table 0 with the same columns, so that an entry is seen to
 * go either straight down or one old table's width to the right. A secondary dict with little room puts
 * its tables side by side instead.
 */
import type { DictEntryFrame, DictFrame, StepTarget, TableFrame } from '../../../world/api';
import { address, byteSize, count, shortCount } from '../drawing/format';
import {
  caption,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Label,
  type Link,
  type Options,
  type Rect,
  type Span,
  spansWidth,
  withoutGaps,
} from '../drawing/shapes';
import { lineWorking, stackWorking, workingOf } from './bits';
import {
  COLUMN_SPACE,
  columnWidths,
  type PlacedTable,
  placeTable,
  tableHeight,
  type TableStyle,
  wantedWidth,
} from './table';
import { dictText } from './text';

const HEADER = 21;
/** Above a row of buckets, for `rehashidx` and for a moving entry's arrow. */
const LANE = 14;

export interface DictRole {
  target: StepTarget;
  rank: 'primary' | 'secondary';
  open?: (entry: DictEntryFrame) => void;
}

function chooseMetrics(frame: DictFrame, { rank }: DictRole, { squeeze }: Options): TableStyle['metrics'] {
  const entries = withoutGaps(frame.tables.flatMap((table) => table.buckets)).flatMap(({ chain }) =>
    withoutGaps(chain),
  );
  if (rank === 'secondary') return squeeze === 3 ? 'outline' : 'stacked';
  if (squeeze >= 2) return 'close';
  return frame.tables.length === 1 && entries.some((entry) => entry.value !== null) ? 'twoLines' : 'oneLine';
}

/** The table's name and figures, to the left of its buckets. */
function tableLabel(
  table: TableFrame,
  index: number,
  y: number,
  lines: number,
  { text, options }: TableStyle,
): Item {
  const load = (table.used / table.size).toFixed(2);
  const figure = (name: string, value: string): Span[] => [
    { text: `${name} `, font: 'note' },
    { text: value, font: 'small', tone: 'plain' },
  ];
  const brief = (value: number): string => (value < 10_000 ? String(value) : shortCount(value));
  const all: Span[][] = [
    [{ text: text.table(index), font: lines > 1 ? 'title' : 'note' }],
    figure(text.size, brief(table.size)),
    figure(text.used, brief(table.used)),
    figure(text.load, load),
  ];
  const shown = lines === 3 ? all.toSpliced(2, 1) : all.slice(0, lines);
  const labels = shown.map((spans, line): Label => ({ x: 0, y: 8 + line * 14, anchor: 'start', spans }));
  return {
    id: `table:${table.size}`,
    x: 0,
    y,
    width: Math.max(...shown.map(spansWidth)),
    height: 2 + lines * 14,
    cells: [],
    labels,
    tip: {
      heading: text.table(index),
      rows: [
        { code: count(table.size), meaning: text.tableTip.size },
        { code: count(table.used), meaning: text.tableTip.used },
        { code: load, meaning: text.tableTip.load },
      ],
      note: options.details ? `${address(table.block)} · ${byteSize(table.block.allocated)}` : undefined,
    },
    data: { kind: 'table', table: index, size: table.size, used: table.used },
  };
}

function rehashMarker(index: number, { buckets, right }: PlacedTable, left: number, y: number): Item {
  const bucket = buckets.get(index);
  const name: Span = { text: `rehashidx ${index}`, font: 'small', tone: 'structure' };
  const arrow = (text: string): Span => ({ text, font: 'small', tone: 'structure' });
  const data = { kind: 'rehashidx', bucket: index };
  if (!bucket) return { ...caption('rehashidx', left, y, [name]), data };
  const middle = bucket.x + bucket.width / 2;
  const after = caption('rehashidx', middle - 3.3, y, [arrow('▼ '), name]);
  if (after.x + after.width <= Math.max(right, 400)) return { ...after, data };
  return { ...caption('rehashidx', middle + 3.3 - after.width, y, [name, arrow(' ▼')]), data };
}

/** Down the space beside the old bucket's chain, and along the lane to the new bucket. */
function moveLink(move: NonNullable<DictFrame['move']>, from: Rect, to: Rect): Link {
  const side = from.x + from.width + COLUMN_SPACE / 2;
  const start = from.y + from.height / 2;
  const lane = to.y - LANE + 3;
  const end = to.x + to.width / 2;
  return {
    id: `move:${move.id}`,
    points: [
      [from.x + from.width, start],
      [side, start],
      [side, lane],
      [end, lane],
      [end, to.y],
    ],
    tone: 'new',
    data: { kind: 'move', id: move.id, from: move.from, to: move.to },
  };
}

interface Tables {
  placed: PlacedTable[];
  items: Item[];
  links: Link[];
  height: number;
}

function oneAboveTheOther(frame: DictFrame, style: TableStyle): Tables {
  const { tables, move, rehashIndex } = frame;
  const { width, height, squeeze } = style.options;
  const rehashing = tables.length > 1;
  const heights = tables.map((table) => Math.max(44, tableHeight(table, style, squeeze < 2 ? 2 : 1)));
  const tops = [HEADER + (rehashing ? LANE : 4)];
  if (rehashing) {
    // Table 1 keeps its place as the chains above it shorten, if there is room for that.
    const closest = tops[0]! + heights[0]! + LANE;
    const usual = tops[0]! + tableHeight(tables[0]!, style, 3) + LANE;
    tops.push(clamp(height - heights[1]!, closest, Math.max(closest, usual)));
  }
  const labels = tables.map((table, at) =>
    tableLabel(table, at, tops[at]! + 1, heights[at]! > 58 ? 4 : 3, style),
  );
  const x = Math.max(60, ...labels.map((label) => label.width)) + 8;
  const wanted = wantedWidth(tables, style);
  const widths = tables.map((table) => columnWidths(table.buckets, width - x, wanted, squeeze > 0));
  const widest = Math.min(...widths.map((row) => Math.max(...row)));
  const placed = tables.map((table, at) => {
    const shared = widths[at]!.map((column) => Math.min(column, Math.max(widest, wanted)));
    return placeTable(table, at, { x, y: tops[at]!, widths: shared }, style);
  });
  const from = move && placed[0]?.buckets.get(move.from);
  const to = move && placed[1]?.buckets.get(move.to);
  return {
    placed,
    items: rehashIndex === null ? labels : [...labels, rehashMarker(rehashIndex, placed[0]!, x, HEADER - 1)],
    links: move && from && to ? [moveLink(move, from, to)] : [],
    height: tops.at(-1)! + heights.at(-1)!,
  };
}

function sideBySide({ tables, rehashIndex }: DictFrame, style: TableStyle): Tables {
  const { width, squeeze } = style.options;
  const y = HEADER + (rehashIndex === null ? 0 : LANE - 3);
  const labels = tables.length > 1 ? tables.map((table, at) => tableLabel(table, at, y, 1, style)) : [];
  const indents = tables.map((_, at) => (labels[at] ? labels[at].width + 5 : 0));
  const room = width - (labels.length > 0 ? indents[0]! + indents[1]! + 2 * COLUMN_SPACE : 0);
  const widths = columnWidths(
    tables.flatMap((table) => table.buckets),
    room,
    wantedWidth(tables, style),
    squeeze > 0,
  );
  const placed: PlacedTable[] = [];
  tables.forEach((table, at) => {
    const x = at === 0 ? 0 : placed[0]!.right + 3 * COLUMN_SPACE;
    if (labels[at]) labels[at].x = x;
    placed.push(
      placeTable(
        table,
        at,
        { x: x + indents[at]!, y, widths: widths.splice(0, table.buckets.length) },
        style,
      ),
    );
  });
  return {
    placed,
    items:
      rehashIndex === null
        ? labels
        : [...labels, rehashMarker(rehashIndex, placed[0]!, indents[0]!, y - LANE)],
    links: [],
    height: y + Math.max(...tables.map((table) => tableHeight(table, style, 2))),
  };
}

/** Beside the title, or in the corner that a growing table 0 leaves free, goes the step's arithmetic. */
function annotations(
  frame: DictFrame,
  left: number,
  placed: PlacedTable[],
  style: TableStyle,
  corner: boolean,
): Item[] {
  const { text, target, options } = style;
  const right = Math.min(options.width, Math.max(...placed.map((table) => table.right)));
  const working = workingOf(frame, text);
  if (!working) {
    const hint = caption('hint', left, 1, [{ text: text.hints[target], font: 'note' }]);
    return hint.x + hint.width <= options.width ? [hint] : [];
  }
  const stacked = stackWorking(working, placed[0]!.right + 24, HEADER + 2);
  const fits = corner && stacked.every((item) => item.x + item.width <= right);
  return fits ? stacked : lineWorking(working, left, 0, options.width);
}

export function layoutDict(frame: DictFrame, options: Options, role: DictRole): Drawing {
  const text = dictText[options.language];
  const { target, open } = role;
  const title = caption('title', 0, 1, [{ text: text.names[target], font: 'title' }]);
  const left = Math.max(68, title.width + 10);
  if (frame.tables.length === 0) {
    return enclose([title, caption('hint', left, 1, [{ text: text.noTable[target], font: 'note' }])], []);
  }
  const metrics = chooseMetrics(frame, role, options);
  const { rehashIndex, scan } = frame;
  const style: TableStyle = { metrics, target, options, text, rehashIndex, binary: Boolean(scan), open };
  const primary = role.rank === 'primary';
  const { placed, items, links, height } = (primary ? oneAboveTheOther : sideBySide)(frame, style);
  const corner = primary && metrics === 'oneLine' && placed.length > 1 && !scan;
  return enclose(
    [
      title,
      ...annotations(frame, left, placed, style, corner),
      ...items,
      ...placed.flatMap((table) => table.items),
    ],
    [...placed.flatMap((table) => table.links), ...links],
    // Room for a line of bits, so that the scale does not change when one appears.
    { height, width: placed.length > 1 ? 520 : 400 },
  );
}
