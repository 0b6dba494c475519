/** A rewrite of a single AOF: each new write goes to the old file, and by way of a buffer to the new one. */
import type { RewriteFrame, StepKind } from '../../../world/api';
import { byteSize, count, plural } from '../../kit/drawing/format';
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
import { headed, isNarrow, within } from '../board/marks';
import { gauge, line, note, title, words } from './pieces';

const TEXT = catalogue(
  {
    states: {
      writing: 'The child is writing a new file',
      written: 'The new file is not yet in use',
      installed: 'The new file replaces the old',
      failed: 'It failed, and the old file stays',
    },
    keys: (written: number, keys: number) => `${count(written)} of ${plural(keys, 'key')}`,
    loads: { old: 'a restart would load the old file', fresh: 'a restart would load the new file' },
    twice: 'Each new write goes two ways',
    old: 'Old file',
    grown: (size: string) => `${size} since the fork`,
    empty: 'empty',
    snapshot: 'a snapshot, in RDB format',
    writes: 'New writes',
    noWrites: 'none',
    off: 'The AOF is off, so they are not logged',
    buffer: 'Rewrite buffer',
    inParent: 'in the parent',
    pipe: 'Pipe',
    closed: 'Pipe (stopped)',
    received: 'Received',
    inChild: 'in the child',
    fresh: 'New file',
    data: 'New file: the data',
    byChild: 'Child appends',
    byChildNote: 'while the parent serves',
    byParent: 'Parent appends',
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
    twice: '每条新写入都要走两条路',
    old: '旧文件',
    grown: (size) => `其中 fork 之后写入 ${size}`,
    empty: '空',
    snapshot: 'RDB 格式的快照',
    writes: '新的写入',
    noWrites: '还没有',
    off: 'AOF 未开启，不记录这些写入',
    buffer: '重写缓冲区',
    inParent: '在父进程的内存里',
    pipe: '管道',
    closed: '管道（已停发）',
    received: '已收到',
    inChild: '在子进程的内存里',
    fresh: '新文件',
    data: '新文件：数据',
    byChild: '子进程追加',
    byChildNote: '父进程照常服务',
    byParent: '父进程追加',
    byParentNote: '客户端都得等',
  },
);

const GAP = { x: 26, y: 14 };
const LINE = 15;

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

type Place = 'old' | 'writes' | 'buffer' | 'pipe' | 'received' | 'base' | 'byChild' | 'byParent';

/** A column, a row and how many columns it spans. */
const GRIDS: Record<'wide' | 'narrow', Record<Place, [number, number, number?]>> = {
  wide: {
    old: [0, 0, 2],
    writes: [2, 0],
    received: [0, 1],
    pipe: [1, 1],
    buffer: [2, 1],
    base: [0, 2],
    byChild: [1, 2],
    byParent: [2, 2],
  },
  narrow: {
    old: [0, 0],
    writes: [1, 0],
    pipe: [0, 1],
    buffer: [1, 1],
    received: [0, 2],
    byChild: [0, 3],
    byParent: [1, 3],
    base: [0, 4, 2],
  },
};

const FLOW: [Place, Place][] = [
  ['writes', 'old'],
  ['writes', 'buffer'],
  ['buffer', 'pipe'],
  ['pipe', 'received'],
  ['received', 'byChild'],
  ['buffer', 'byParent'],
];

/** Everything flows left or down. */
function arrow(id: string, from: Rect, to: Rect): Link {
  const [y, start, end] = [from.y + from.height / 2, from.x + from.width / 2, to.x + to.width / 2];
  const [bottom, lane] = [from.y + from.height, to.y - GAP.y + 5];
  const points: Point[] =
    from.y === to.y
      ? [
          [from.x, y],
          [to.x + to.width, y],
        ]
      : [
          [start, bottom],
          [start, lane],
          [end, lane],
          [end, to.y],
        ];
  return { id, points, tone: 'structure' };
}

function layoutFlow(frame: RewriteFrame, kind: StepKind | undefined, options: Options): Drawing {
  const { width, height, language, details } = options;
  const text = TEXT[language];
  const { state, base, oldSize } = frame;
  const { diff, oldGrownBy } = frame.single!;
  const installed = state === 'installed';
  const narrow = isNarrow(options);
  const [columns, rows] = narrow ? [2, 5] : [3, 3];
  const foot = details ? 20 : 0;
  const pitch = { x: (width + GAP.x) / columns, y: (height - foot + GAP.y) / rows };
  function at(place: Place): Rect {
    const [column, row, span = 1] = GRIDS[narrow ? 'narrow' : 'wide'][place];
    return { x: column * pitch.x, y: row * pitch.y, width: span * pitch.x - GAP.x, height: pitch.y - GAP.y };
  }

  function card(place: Place, name: string, size: number, lines: Span[], resting: Tone = 'plain'): Item {
    const rect = at(place);
    const tone = kind && LIT[kind]?.includes(place) ? 'current' : resting;
    const room = Math.max(1, Math.floor((rect.height - 22) / LINE));
    const shown =
      lines.length > room && room > 1 ? [...lines.slice(0, room - 1), note('…')] : lines.slice(0, room);
    const labels = [
      line(6, 12, within(rect.width - 12, title(name), { text: ` ${byteSize(size)}`, font: 'small' })),
      ...shown.map((span, row) => line(6, 28 + row * LINE, within(rect.width - 12, span))),
    ];
    const cells = [{ ...rect, x: 0, y: 0, tone, look: 'panel' as const }];
    return { id: place, ...rect, cells, labels, data: { log: place, size } };
  }
  function listing(
    log: Pick<RewriteFrame['base'], 'lines' | 'more'> & { format?: string },
    vacant: string,
  ): Span[] {
    const lines = log.lines
      .filter((each) => details || !each.startsWith('SELECT '))
      .map((each): Span => ({ text: each, font: 'code' }));
    if (log.format === 'rdb') return [note(text.snapshot), ...lines];
    return lines.length === 0 ? [note(vacant)] : log.more ? [...lines, note('…')] : lines;
  }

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
  const [old] = frame.old;
  const oldLines = [
    ...(oldGrownBy > 0 ? [note(text.grown(byteSize(oldGrownBy)))] : []),
    ...(old ? listing(old, text.empty) : [note(text.empty)]),
  ];
  const pipe = at('pipe');
  const items = [
    card('old', text.old, oldSize + oldGrownBy, oldLines, installed ? 'removed' : 'plain'),
    card('writes', text.writes, total, diff ? listing(diff, text.noWrites) : [note(text.off)]),
    card('buffer', text.buffer, buffered, [note(text.inParent)], 'structure'),
    card('pipe', diff?.stopped ? text.closed : text.pipe, piped, [], 'structure'),
    gauge(
      'pipe gauge',
      { x: pipe.x + 6, y: pipe.y + 25, width: pipe.width - 12, height: 8 },
      piped / pipeCapacity,
      'structure',
    ),
    card('received', text.received, received, [note(text.inChild)], 'structure'),
    card('base', text.data, base.size, listing(base, text.empty), ofNew),
    card('byChild', text.byChild, byChild, [note(text.byChildNote)], part(byChild)),
    card('byParent', text.byParent, byParent, [note(text.byParentNote)], part(byParent)),
  ];
  if (details) {
    const size = base.size + byChild + byParent;
    const facts = [
      byteSize(size),
      text.keys(frame.keysWritten, frame.keys),
      text.loads[installed ? 'fresh' : 'old'],
    ];
    items.push({
      ...words('new', 0, height - 14, [title(`${text.fresh}  `), note(facts.join(' · '))]),
      data: { total: 'new', size },
    });
  }
  return enclose(
    items,
    FLOW.map(([from, to]) => arrow(`${from} to ${to}`, at(from), at(to))),
  );
}

export function layoutSingleRewrite(
  frame: RewriteFrame,
  kind: StepKind | undefined,
  options: Options,
): Drawing {
  const { states, twice } = TEXT[options.language];
  const says = frame.state === 'writing' && frame.single!.diff?.total ? twice : states[frame.state];
  return headed(says, options, (rest) => layoutFlow(frame, kind, rest));
}
