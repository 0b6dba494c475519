/**
 * A dict. During a rehash, table 1 lies under table 0 with the same columns, so that an entry is seen to
 * go either straight down or one old table's width to the right. A secondary dict with little room puts
 * its tables side by side instead.
 */
import type { DictEntryFrame, DictFrame, StepTarget } from '../../../world/api';
import { cutEnd } from '../../kit/drawing/measure';
import {
  caption,
  clamp,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  sum,
} from '../../kit/drawing/shapes';
import { lineWorking, stackWorking, workingOf } from './bits';
import { COLUMN_SPACE, columnWidths, EMPTY_WIDTH, sharedColumns } from './columns';
import { narrow, shorten } from './narrow';
import { readsItem } from './reads';
import { LANE, moveLink, rehashMarker, tableLabel } from './signs';
import { entriesOf, type PlacedTable, placeTable, tableHeight, type TableStyle, wantedWidth } from './table';
import { dictText } from './text';
import { layoutWide } from './wide';

const HEADER = 21;
/** To the left of the buckets, for a table's name and figures. */
const GUTTER = 68;
/** Buckets a table, tried in turn until a dict fits. */
const NARROWER = [8, 6, 4, 3, 2, 1];

export interface DictRole {
  target: StepTarget;
  rank: 'primary' | 'secondary';
  /** Without its title, hint and figures. */
  bare?: boolean;
  open?: (entry: DictEntryFrame) => void;
}

function chooseMetrics(
  frame: DictFrame,
  { rank, target }: DictRole,
  { squeeze, details }: Options,
): TableStyle['metrics'] {
  const entries = entriesOf(frame.tables);
  // Without Details a skiplist's dict is shown only on request, or when it is the subject.
  if (rank === 'secondary') return squeeze === 3 && (details || target === 'expires') ? 'outline' : 'stacked';
  if (squeeze >= 2) return 'close';
  return frame.tables.length === 1 && entries.some((entry) => entry.value !== null) ? 'twoLines' : 'oneLine';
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
  const header = style.bare ? 0 : HEADER;
  const tops = [header + (rehashing ? LANE : 4)];
  if (rehashing) {
    // Table 1 keeps its place as the chains above it shorten, if there is room for that.
    const closest = tops[0]! + heights[0]! + LANE;
    const usual = tops[0]! + tableHeight(tables[0]!, style, 3) + LANE;
    tops.push(clamp(height - heights[1]!, closest, Math.max(closest, usual)));
  }
  const labels = (style.bare && !rehashing ? [] : tables).map((table, at) =>
    tableLabel(table, at, tops[at]! + 1, heights[at]! > 58 ? 4 : 3, style),
  );
  const x = Math.max(style.bare ? 0 : GUTTER, ...labels.map((label) => label.width + 8));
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
    items:
      rehashIndex === null
        ? labels
        : [...labels, rehashMarker(rehashIndex, placed[0]!, x, Math.max(0, header - 2))],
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

type Arrangement = (frame: DictFrame, style: TableStyle) => Tables;

/** Leaves out buckets until the tables fit the width. Those that are shown whole stay so until the last squeeze. */
function narrowed(arrange: Arrangement, frame: DictFrame, style: TableStyle): Tables {
  const { width, squeeze } = style.options;
  let drawn = arrange(frame, style);
  for (const most of NARROWER) {
    if (drawn.placed.every(({ right }) => right <= width + 1)) break;
    const tables = frame.tables.map((table, at) =>
      squeeze === 3 || table.buckets.some(isGap)
        ? narrow(table, most, at === 0 ? frame.rehashIndex : null)
        : table,
    );
    drawn = arrange({ ...frame, tables }, style);
  }
  return drawn;
}

/** At the last squeeze, chains lose their arrows and then their ends until they fit the height. */
function primaryWithin(frame: DictFrame, style: TableStyle): Tables {
  if (style.options.squeeze < 3) return oneAboveTheOther(frame, style);
  let drawn = narrowed(oneAboveTheOther, frame, style);
  for (const depth of [Infinity, 4, 3, 2]) {
    if (drawn.height <= style.options.height) break;
    const tables = frame.tables.map((table) => shorten(table, depth));
    drawn = narrowed(oneAboveTheOther, { ...frame, tables }, { ...style, metrics: 'stacked' });
  }
  return drawn;
}

function secondaryWithin(frame: DictFrame, style: TableStyle): Tables {
  const { squeeze } = style.options;
  if (squeeze === 0) return sideBySide(frame, style);
  const short = squeeze === 3 && style.metrics !== 'outline';
  return narrowed(
    sideBySide,
    short ? { ...frame, tables: frame.tables.map((table) => shorten(table, 3)) } : frame,
    style,
  );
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
    const hint = caption('hint', left, 1, [
      {
        text: frame.direct && target !== 'companion' ? text.direct[target] : text.hints[target],
        font: 'note',
      },
    ]);
    return hint.x + hint.width <= options.width ? [hint] : [];
  }
  const stacked = stackWorking(working, placed[0]!.right + 24, HEADER + 2);
  const fits = corner && stacked.every((item) => item.x + item.width <= right);
  if (fits) return [...stacked, ...readsItem(frame, text, left, options.width)];
  const line = lineWorking(working, left, 0, options.width);
  const end = Math.max(left, ...line.map((item) => item.x + item.width + 18));
  return [...line, ...readsItem(frame, text, end, options.width)];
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
  const { target, open, bare } = role;
  const title = caption('title', 0, 1, [{ text: text.names[target], font: 'title' }]);
  const left = Math.max(GUTTER, title.width + 10);
  if (frame.tables.length === 0) {
    const hint = cutEnd(
      text.noTable[target],
      options.squeeze === 3 ? options.width - left : Infinity,
      'note',
    );
    return enclose([title, caption('hint', left, 1, [{ text: hint, font: 'note' }])], []);
  }
  if (frame.wide) return layoutWide(frame, options, role, title);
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
    bare,
    direct: frame.direct,
    open,
  };
  if (style.inline) style.inline = hasRoomForValues(frame, role, style);
  const primary = role.rank === 'primary';
  const { placed, items, links, height } = (primary ? primaryWithin : secondaryWithin)(frame, style);
  const shapes = {
    items: [...items, ...placed.flatMap((table) => table.items)],
    links: [...placed.flatMap((table) => table.links), ...links],
  };
  if (bare) return enclose(shapes.items, shapes.links);
  // Room for the bits, so that the scale does not change when they appear.
  const reserved = placed.length > 1 || scan ? 520 : 400;
  const corner = primary && metrics === 'oneLine' && placed.length > 1 && !scan;
  return enclose([title, ...annotations(frame, left, placed, style, corner), ...shapes.items], shapes.links, {
    height,
    width: options.squeeze > 0 ? Math.min(reserved, options.width) : reserved,
  });
}
