/** A rewrite of a single AOF: each new write goes to the old file, and by way of a buffer to the new one. */
import type { RewriteFrame, StepKind } from '../../../world/api';
import { byteSize, count, plural } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import {
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';
import { catalogue } from '../../kit/text/language';
import { facts, gauge, INSET, LEAST_WIDTH, line, note, panel, title, TOP, words } from './pieces';

const TEXT = catalogue(
  {
    states: {
      writing: 'The child is writing a new file',
      written: 'The new file is ready, but not yet in use',
      installed: 'The new file has replaced the old',
      failed: 'The rewrite failed, and the old file stays',
    },
    keys: (written: number, keys: number) => `${count(written)} of ${plural(keys, 'key')}`,
    loads: { old: 'a restart would load the old file', fresh: 'a restart would load the new file' },
    old: 'Old file',
    grown: (size: string) => `${size} of it since the fork`,
    empty: 'empty',
    snapshot: 'a snapshot, in RDB format',
    writes: 'Writes since the fork',
    noWrites: 'none',
    off: 'The AOF is off, so they are not logged',
    buffer: 'Rewrite buffer',
    inParent: 'in the parent’s memory',
    pipe: 'Pipe',
    closed: 'Pipe (stopped)',
    received: 'Received',
    inChild: 'in the child’s memory',
    fresh: 'New file',
    data: 'The data at the fork',
    byChild: 'Appended by the child',
    byChildNote: 'while the parent serves',
    byParent: 'Appended by the parent',
    byParentNote: 'while clients wait',
  },
  {
    states: {
      writing: '子进程正在写新文件',
      written: '新文件已写好，尚未启用',
      installed: '新文件已取代旧文件',
      failed: '重写失败，继续使用旧文件',
    },
    keys: (written, keys) => `${count(keys)} 个键中已写 ${count(written)} 个`,
    loads: { old: '此刻重启会加载旧文件', fresh: '此刻重启会加载新文件' },
    old: '旧文件',
    grown: (size) => `其中 fork 之后写入 ${size}`,
    empty: '空',
    snapshot: 'RDB 格式的快照',
    writes: 'fork 之后的写入',
    noWrites: '还没有',
    off: 'AOF 未开启，不记录这些写入',
    buffer: '重写缓冲区',
    inParent: '在父进程的内存里',
    pipe: '管道',
    closed: '管道（已停发）',
    received: '已收到',
    inChild: '在子进程的内存里',
    fresh: '新文件',
    data: 'fork 那一刻的数据',
    byChild: '子进程追加',
    byChildNote: '父进程照常服务',
    byParent: '父进程追加',
    byParentNote: '客户端都得等',
  },
);

const GAP = 32;
const LINE = 15;
const ROWS = {
  logs: { y: TOP, height: 96 },
  way: { y: TOP + 116, height: 48 },
  fresh: { y: TOP + 200, height: 96 },
};

/** The places that a step is about. */
const LIT: Partial<Record<StepKind, readonly string[]>> = {
  'aof.feed': ['writes'],
  'aof.write': ['old'],
  'diff.buffer': ['buffer'],
  'diff.send': ['pipe'],
  'diff.receive': ['received'],
  'diff.stop': ['pipe'],
  'diff.append': ['byChild'],
  'diff.residue': ['byParent'],
  'fork.progress': ['base'],
};

function arrow(id: string, ...points: Point[]): Link {
  return { id, points, tone: 'structure' };
}

export function layoutSingleRewrite(
  frame: RewriteFrame,
  kind: StepKind | undefined,
  options: Options,
): Drawing {
  const text = TEXT[options.language];
  const {
    state,
    base,
    oldSize,
    old: [old],
  } = frame;
  const { diff, oldGrownBy } = frame.single!;
  const installed = state === 'installed';
  const width = Math.max(LEAST_WIDTH, options.width);
  const column = (width - 2 * GAP) / 3;
  const [left, middle, right] = [0, column + GAP, 2 * (column + GAP)];

  function card(
    id: string,
    rect: Rect,
    name: string,
    size: number,
    lines: Span[],
    resting: Tone = 'plain',
  ): Item {
    const item = panel(
      id,
      rect,
      title(name),
      byteSize(size),
      kind && LIT[kind]?.includes(id) ? 'current' : resting,
    );
    const room = Math.floor((rect.height - 28) / LINE);
    const shown = lines.length > room ? [...lines.slice(0, room - 1), note('…')] : lines;
    for (const [row, span] of shown.entries())
      item.labels.push(
        line(INSET, 34 + row * LINE, [
          { ...span, text: cutEnd(span.text, rect.width - 2 * INSET, span.font) },
        ]),
      );
    return { ...item, data: { log: id, size } };
  }
  const listing = (
    log: Pick<RewriteFrame['base'], 'lines' | 'more'> & { format?: string },
    vacant: string,
  ): Span[] => {
    const lines = log.lines.map((each): Span => ({ text: each, font: 'code' }));
    if (log.format === 'rdb') return [note(text.snapshot), ...lines];
    return lines.length === 0 ? [note(vacant)] : log.more ? [...lines, note('…')] : lines;
  };
  const at = (x: number, row: keyof typeof ROWS, span = column): Rect => ({ x, width: span, ...ROWS[row] });

  const ofNew: Tone = state === 'failed' ? 'removed' : installed ? 'new' : 'plain';
  const part = (size: number): Tone => (size > 0 ? ofNew : 'empty');
  const {
    total = 0,
    buffered = 0,
    piped = 0,
    pipeCapacity = 1,
    received = 0,
    byChild = 0,
    byParent = 0,
  } = diff ?? {};
  const oldLines = [
    ...(oldGrownBy > 0 ? [note(text.grown(byteSize(oldGrownBy)))] : []),
    ...(old ? listing(old, text.empty) : [note(text.empty)]),
  ];
  const [wayTop, wayMiddle, wayBottom] = [0, 0.5, 1].map((share) => ROWS.way.y + share * ROWS.way.height) as [
    number,
    number,
    number,
  ];
  const items = [
    facts(
      title(text.states[state], state === 'failed' ? 'removed' : undefined),
      [text.keys(frame.keysWritten, frame.keys), text.loads[installed ? 'fresh' : 'old']],
      width,
    ),
    card(
      'old',
      at(left, 'logs', 2 * column + GAP),
      text.old,
      oldSize + oldGrownBy,
      oldLines,
      installed ? 'removed' : 'plain',
    ),
    card(
      'writes',
      at(right, 'logs'),
      text.writes,
      total,
      diff ? listing(diff, text.noWrites) : [note(text.off)],
    ),
    card('buffer', at(right, 'way'), text.buffer, buffered, [note(text.inParent)], 'structure'),
    card('pipe', at(middle, 'way'), diff?.stopped ? text.closed : text.pipe, piped, [], 'structure'),
    gauge(
      'pipe gauge',
      { x: middle + INSET, y: wayTop + 30, width: column - 2 * INSET, height: 8 },
      piped / pipeCapacity,
      'structure',
    ),
    card('received', at(left, 'way'), text.received, received, [note(text.inChild)], 'structure'),
    {
      ...words('new', 0, ROWS.fresh.y - 18, [
        title(text.fresh),
        note(`  ${byteSize(base.size + byChild + byParent)}`),
      ]),
      data: { total: 'new', size: base.size + byChild + byParent },
    },
    card('base', at(left, 'fresh'), text.data, base.size, listing(base, text.empty), ofNew),
    card('byChild', at(middle, 'fresh'), text.byChild, byChild, [note(text.byChildNote)], part(byChild)),
    card('byParent', at(right, 'fresh'), text.byParent, byParent, [note(text.byParentNote)], part(byParent)),
  ];
  const [logsMiddle, lane, bend] = [TOP + ROWS.logs.height / 2, wayBottom + 14, column - 24];
  const links = [
    arrow('to old', [right, logsMiddle], [right - GAP, logsMiddle]),
    arrow('to buffer', [right + column / 2, TOP + ROWS.logs.height], [right + column / 2, wayTop]),
    arrow('to pipe', [right, wayMiddle], [right - GAP, wayMiddle]),
    arrow('to child', [middle, wayMiddle], [middle - GAP, wayMiddle]),
    arrow(
      'by child',
      [bend, wayBottom],
      [bend, lane],
      [middle + column / 2, lane],
      [middle + column / 2, ROWS.fresh.y],
    ),
    arrow('by parent', [right + column / 2, wayBottom], [right + column / 2, ROWS.fresh.y]),
  ];
  return enclose(items, links, { width });
}
