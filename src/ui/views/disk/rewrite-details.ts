/** The log that a rewrite replaces, beside the two files that replace it, above the manifest that chooses. */
import type { LogExcerpt, RewriteFrame } from '../../../world/api';
import { byteSize, count, plural } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import {
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Rect,
  type Tone,
} from '../../kit/drawing/shapes';
import { catalogue } from '../../kit/text/language';
import { facts, gauge, INSET, LEAST_WIDTH, line, note, panel, title, TOP, words } from './pieces';

const TEXT = catalogue(
  {
    states: {
      writing: 'The child is writing a new base',
      written: 'The new base is ready, but not yet in use',
      installed: 'The new log has replaced the old',
      failed: 'The rewrite failed, and the old log stays',
    },
    keys: (written: number, keys: number) => `${count(written)} of ${plural(keys, 'key')}`,
    old: 'Old log: how the data came to be',
    fresh: 'New log: what the data is',
    none: 'There was no log',
    snapshot: 'a snapshot, in RDB format',
    empty: 'empty',
    noWrites: 'no writes since the fork',
    off: 'The AOF is off, so nothing follows',
    manifest: 'Manifest',
    loads: 'what a restart would load',
  },
  {
    states: {
      writing: '子进程正在写新的基础文件',
      written: '新的基础文件已写好，尚未启用',
      installed: '新日志已取代旧日志',
      failed: '重写失败，继续使用旧日志',
    },
    keys: (written, keys) => `${count(keys)} 个键中已写 ${count(written)} 个`,
    old: '旧日志：数据是怎么来的',
    fresh: '新日志：数据现在是什么',
    none: '此前没有日志',
    snapshot: 'RDB 格式的快照',
    empty: '空',
    noWrites: 'fork 之后还没有写入',
    off: 'AOF 未开启，没有增量文件',
    manifest: '清单文件',
    loads: '此刻重启会加载这些文件',
  },
);

const GAP = 40;
const LINE = 15;
const HEAD = 30;
const FILES = { top: TOP + 34, height: 200, gap: 6 };
const MANIFEST_LINES = 3;

interface Shown {
  id: string;
  log: LogExcerpt;
  tone: Tone;
  /** What to say if it has no lines. */
  vacant: string;
}

const linesOf = ({ log }: Shown): number => Math.max(1, log.lines.length + Number(log.format === 'rdb'));

function layoutLog({ id, log, tone, vacant }: Shown, rect: Rect, text: (typeof TEXT)['en']): Item {
  const card = panel(id, rect, { text: log.name, font: 'strong' }, byteSize(log.size), tone);
  const room = Math.floor((rect.height - HEAD) / LINE);
  const all = log.lines.map((each) => ({
    text: cutEnd(each, rect.width - 2 * INSET, 'code'),
    font: 'code' as const,
  }));
  const spans = log.format === 'rdb' ? [note(text.snapshot), ...all] : all.length > 0 ? all : [note(vacant)];
  const cutShort = room > 1 && (spans.length > room || (log.more && all.length > 0));
  const shown = cutShort ? [...spans.slice(0, room - 1), note('…')] : spans.slice(0, room);
  card.labels.push(...shown.map((span, row) => line(INSET, HEAD + 4 + row * LINE, [span])));
  return { ...card, data: { log: id, name: log.name, size: log.size } };
}

/** Short files get all that they need, and the others share the rest. */
function layoutStack(logs: Shown[], x: number, width: number, text: (typeof TEXT)['en']): Item[] {
  let room = FILES.height - FILES.gap * (logs.length - 1);
  const heights = new Map<Shown, number>();
  for (const [at, log] of logs.toSorted((a, b) => linesOf(a) - linesOf(b)).entries()) {
    const fair = room / (logs.length - at);
    heights.set(
      log,
      at === logs.length - 1 ? room : Math.min(fair, HEAD + LINE * (linesOf(log) + Number(log.log.more)) + 1),
    );
    room -= heights.get(log)!;
  }
  let y = FILES.top;
  return logs.map((log) => {
    const item = layoutLog(log, { x, y, width, height: heights.get(log)! }, text);
    y += item.height + FILES.gap;
    return item;
  });
}

export function layoutRewriteDetails(frame: RewriteFrame, options: Options): Drawing {
  const text = TEXT[options.language];
  const width = Math.max(LEAST_WIDTH, options.width);
  const column = (width - GAP) / 2;
  const right = column + GAP;
  const { state, base, increment, oldSize } = frame;
  const installed = state === 'installed';
  const newSize = base.size + (increment?.size ?? 0);
  const old = frame.old.slice(-3).map((log, at): Shown => ({
    id: `old ${at}`,
    log,
    tone: installed ? 'removed' : 'plain',
    vacant: text.empty,
  }));
  const fresh: Shown[] = [
    {
      id: 'base',
      log: base,
      tone: state === 'failed' ? 'removed' : installed ? 'new' : 'current',
      vacant: text.empty,
    },
  ];
  if (increment) fresh.push({ id: 'increment', log: increment, tone: 'new', vacant: text.noWrites });

  const heading = (id: string, x: number, name: string, size: number, tone: Tone): Item[] => [
    words(`${id} name`, x, TOP, [title(name)]),
    {
      ...words(`${id} size`, x + column, TOP, [title(byteSize(size), tone)], 'end'),
      data: { total: id, size },
    },
    gauge(
      `${id} gauge`,
      { x, y: TOP + 18, width: column, height: 8 },
      size / Math.max(1, oldSize, newSize),
      tone,
    ),
  ];
  const y = FILES.top + FILES.height + 8;
  const manifest = panel(
    'manifest',
    { x: 0, y, width, height: MANIFEST_LINES * LINE + 12 },
    title(text.manifest),
    '',
    'structure',
  );
  // Files of type `h` are history, and only wait to be deleted.
  const loaded = frame.manifest.filter((entry) => !entry.endsWith(' type h'));
  const entries = loaded.length > MANIFEST_LINES ? [loaded[0]!, '…', loaded.at(-1)!] : loaded;
  manifest.labels.push(
    line(INSET, 31, [note(text.loads)]),
    ...entries.map((entry, row) =>
      line(200, manifest.height / 2 + (row - (entries.length - 1) / 2) * LINE, [
        { text: cutEnd(entry, width - 210, 'code'), font: 'code' },
      ]),
    ),
  );
  const items = [
    facts(
      title(text.states[state], state === 'failed' ? 'removed' : undefined),
      [text.keys(frame.keysWritten, frame.keys), !increment && text.off],
      width,
    ),
    ...heading('old', 0, text.old, oldSize, 'structure'),
    ...heading('new', right, text.fresh, newSize, 'new'),
    ...(old.length > 0
      ? layoutStack(old, 0, column, text)
      : [words('none', column / 2, FILES.top + 90, [note(text.none)], 'middle')]),
    ...layoutStack(fresh, right, column, text),
    { ...manifest, data: { manifest: loaded.length, state } },
  ];
  return enclose(items, [], { width });
}
