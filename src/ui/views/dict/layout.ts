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
  isGap,
  type Item,
  type Label,
  type Link,
  type Options,
  type Point,
  type Rect,
  type Span,
  spansWidth,
  sum,
} from '../drawing/shapes';
import { lineWorking, stackWorking, workingOf } from './bits';
import { COLUMN_SPACE, columnWidths, EMPTY_WIDTH, sharedColumns } from './columns';
import { entriesOf, type PlacedTable, placeTable, tableHeight, type TableStyle, wantedWidth } from './table';
import { dictText } from './text';

const HEADER = 21;
/** Above a row of buckets, for `rehashidx` and for a moving entry's arrow. */
const LANE = 16;
/** To the left of the buckets, for a table's name and figures. */
const GUTTER = 68;

export interface DictRole {
  target: StepTarget;
  rank: 'primary' | 'secondary';
  open?: (entry: DictEntryFrame) => void;
}

function chooseMetrics(frame: DictFrame, { rank }: DictRole, { squeeze }: Options): TableStyle['metrics'] {
  const entries = entriesOf(frame.tables);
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

/** Down from the old bucket, beside what is left of its chain, and along the lane to the new bucket. */
function moveLink(move: NonNullable<DictFrame['move']>, from: Rect, to: Rect, emptied: boolean): Link {
  const side = from.x + from.width + COLUMN_SPACE / 2;
  const [middle, bottom] = [from.x + from.width / 2, from.y + from.height];
  const down = emptied ? middle : side;
  const start: Point[] = emptied
    ? [[middle, bottom]]
    : [
        [from.x + from.width, bottom - 5],
        [side, bottom - 5],
      ];
  const lane = to.y - LANE + 3;
  const end = to.x + to.width / 2;
  return {
    id: `move:${move.id}`,
    points: [...start, [down, lane], [end, lane], [end, to.y]],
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
  const x = Math.max(GUTTER, ...labels.map((label) => label.width + 8));
  const wanted = wantedWidth(tables, style);
  const shared = sharedColumns(tables);
  const placed = tables.map((table, at) => {
    const widths = columnWidths(shared ?? table.buckets, width - x, wanted, squeeze > 0);
    return placeTable(table, at, { x, y: tops[at]!, widths }, style);
  });
  const from = move && placed[0]?.buckets.get(move.from);
  const to = move && placed[1]?.buckets.get(move.to);
  const emptied = tables[0]!.buckets.some(
    (bucket) => !isGap(bucket) && bucket.index === move?.from && bucket.chain.length === 0,
  );
  return {
    placed,
    items: rehashIndex === null ? labels : [...labels, rehashMarker(rehashIndex, placed[0]!, x, HEADER - 2)],
    links: move && from && to ? [moveLink(move, from, to, emptied)] : [],
    height: tops.at(-1)! + heights.at(-1)!,
  };
}

function sideBySide({ tables, rehashIndex }: DictFrame, style: TableStyle): Tables {
  const { width, squeeze } = style.options;
  const y = HEADER + (rehashIndex === null ? 0 : LANE - 4);
  // The expires line up with the keys above them.
  const aligned = style.target === 'expires';
  const labels =
    aligned || tables.length > 1 ? tables.map((table, at) => tableLabel(table, at, y, 1, style)) : [];
  const indents = tables.map((_, at) =>
    aligned && at === 0 ? GUTTER : labels[at] ? labels[at].width + 5 : 0,
  );
  const room = width - sum(indents) - (tables.length - 1) * 2 * COLUMN_SPACE;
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
      rehashIndex === null ? labels : [...labels, rehashMarker(rehashIndex, placed[0]!, indents[0]!, y - 14)],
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

/** Values go before keys are cut, and all together. A deadline is the point of the expires, and stays. */
function hasRoomForValues({ tables, used }: DictFrame, { rank }: DictRole, style: TableStyle): boolean {
  if (style.target === 'expires' || (rank === 'primary' && style.options.squeeze === 0)) return true;
  const rows = tables.map((table) => table.buckets.length);
  const columns = rank === 'primary' ? Math.max(...rows) : sum(rows);
  const full = style.options.squeeze === 0 ? columns : Math.min(used, columns);
  const needed = full * wantedWidth(tables, style) + (columns - full) * EMPTY_WIDTH + columns * COLUMN_SPACE;
  return needed <= style.options.width - (rank === 'primary' || tables.length > 1 ? GUTTER : 0);
}

export function layoutDict(frame: DictFrame, options: Options, role: DictRole): Drawing {
  const text = dictText[options.language];
  const { target, open } = role;
  const title = caption('title', 0, 1, [{ text: text.names[target], font: 'title' }]);
  const left = Math.max(GUTTER, title.width + 10);
  if (frame.tables.length === 0) {
    return enclose([title, caption('hint', left, 1, [{ text: text.noTable[target], font: 'note' }])], []);
  }
  const metrics = chooseMetrics(frame, role, options);
  const { rehashIndex, scan } = frame;
  const style: TableStyle = {
    metrics,
    target,
    options,
    text,
    rehashIndex,
    binary: Boolean(scan),
    inline: target !== 'keys',
    open,
  };
  if (style.inline) style.inline = hasRoomForValues(frame, role, style);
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
