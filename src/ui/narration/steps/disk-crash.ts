import { catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n, q } from './words';

const crash = algorithm('fsync', 'Linux', {
  memory: ['a process’s memory dies with it', '进程的内存随进程消失'],
  cache: ['the page cache dies with the power', '页缓存随断电消失'],
  disk: ['what was synced stays', '已经落盘的内容保留'],
});

const load = algorithm('loadDataFromDisk', 'server.c', {
  aof: ['if appendonly is on:', '如果开启了 appendonly：'],
  each: ['  load each file in the manifest', '  依次加载清单中的文件'],
  cut: ['  cut off an unfinished command', '  截掉末尾不完整的命令'],
  rdb: ['else load the RDB file, if any', '否则加载 RDB 文件（如果有）'],
  exit: ['on any other damage, exit', '遇到其他损坏就退出'],
  ready: ['start serving clients', '开始处理请求'],
});

const SOURCES = {
  aof: catalogue(
    'The new process has empty memory, and rebuilds the data from the AOF.',
    '新进程的内存是空的，要根据 AOF 重建数据。',
  ),
  rdb: catalogue(
    'The new process has empty memory, and loads the last snapshot.',
    '新进程的内存是空的，要先加载最近一次快照。',
  ),
  none: catalogue(
    'The new process finds nothing to load, and starts empty.',
    '新进程没有找到可加载的文件，以空库启动。',
  ),
};

const REFUSALS = {
  missing: catalogue('is in the manifest but not on the disk', '列在清单里，磁盘上却没有'),
  corrupt: catalogue('cannot be read', '无法读取'),
  truncated: catalogue(
    'ends in the middle of a command, and aof-load-truncated is off',
    '的最后一条命令不完整，而 aof-load-truncated 是关闭的',
  ),
  notLast: catalogue(
    'was cut short, and the files after it would leave a gap in the history',
    '被截断了，再加载后面的文件，历史中就会缺一段',
  ),
  full: catalogue('cannot be written, since the disk is full', '因磁盘已满而无法写入'),
};

const loss = (lost: number): { en: string; zh: string } =>
  lost === 0
    ? catalogue('No acknowledged write is lost.', '已确认的写入一条也没丢。')
    : catalogue(
        `${count(lost, 'acknowledged write is', 'acknowledged writes are')} lost.`,
        `丢失了 ${n(lost)} 条已确认的写入。`,
      );

function contents({ keys, commands }: { keys: number; commands: number }): { en: string; zh: string } {
  const snapshot = catalogue(`a snapshot of ${count(keys, 'key')}`, `快照，载入 ${n(keys)} 个键`);
  const log = catalogue(`${count(commands, 'command')} to run again`, `日志，重放 ${n(commands)} 条命令`);
  if (keys === 0 && commands === 0) return catalogue('holds no keys and no commands', '里没有键，也没有命令');
  if (keys > 0 && commands > 0)
    return catalogue(
      `holds ${snapshot.en}, and then ${log.en}`,
      `的前一段是${snapshot.zh}；后一段是${log.zh}`,
    );
  const only = keys > 0 ? snapshot : log;
  return catalogue(`holds ${only.en}`, `是一份${only.zh}`);
}

export const CRASH: Narrations<'crash' | 'load'> = {
  'crash.kill': {
    en: (v) =>
      `The process is killed and its memory is gone, but the kernel keeps the page cache. ${loss(v.lost).en}`,
    zh: (v) => `进程被杀，它的内存随之消失，但页缓存还在内核里。${loss(v.lost).zh}`,
    code: () => crash('memory'),
  },
  'crash.power': {
    en: (v) =>
      `The power fails, and takes ${bytes(v.bytes)} of page cache with it. ${v.fragment > 0 ? `Only the first ${bytes(v.fragment)} of one write reached the disk. ` : ''}${loss(v.lost).en}`,
    zh: (v) =>
      `断电了，页缓存中的 ${n(v.bytes)} 字节随之消失。${v.fragment > 0 ? `有一次写入只有前 ${n(v.fragment)} 字节落了盘。` : ''}${loss(v.lost).zh}`,
    code: () => crash('memory', 'cache', 'disk'),
  },
  'load.choose': {
    en: (v) =>
      SOURCES[v.source].en +
      (v.ignoredRdb ? ' There is an RDB file, but with appendonly on it is not read.' : ''),
    zh: (v) =>
      SOURCES[v.source].zh + (v.ignoredRdb ? '磁盘上虽然有 RDB 文件，但开启 appendonly 后不会读它。' : ''),
    code: (v) => load(v.source === 'aof' || v.ignoredRdb ? 'aof' : 'rdb'),
  },
  'load.file': {
    en: (v) => `${q(v.file)} ${contents(v).en}.`,
    zh: (v) => `${q(v.file)}${contents(v).zh}。`,
    code: (v) => load(/\.aof\b/.test(v.file) ? 'each' : 'rdb'),
  },
  'load.truncate': {
    en: (v) =>
      `The last ${bytes(v.bytes)} of ${q(v.file)} are an unfinished command or transaction, so the file is cut at offset ${v.offset}.`,
    zh: (v) =>
      `${q(v.file)}末尾的 ${n(v.bytes)} 字节是不完整的命令或事务，于是在偏移 ${v.offset} 处截断文件。`,
    code: () => load('cut'),
  },
  'load.refuse': {
    en: (v) => `${q(v.file)} ${REFUSALS[v.why].en}. The server exits, and leaves the decision to a person.`,
    zh: (v) => `${q(v.file)}${REFUSALS[v.why].zh}。服务器就此退出，等待人工处理。`,
    code: () => load('exit'),
  },
  'load.done': {
    en: (v) =>
      `The server is ready, with ${count(v.keys, 'key')}.${v.expired > 0 ? ` ${count(v.expired, 'key')} in the files had passed the deadline.` : ''}`,
    zh: (v) =>
      `服务器就绪，共有 ${n(v.keys)} 个键。${v.expired > 0 ? `文件中有 ${n(v.expired)} 个键已经过期。` : ''}`,
    code: () => load('ready'),
  },
};
