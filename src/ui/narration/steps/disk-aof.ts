import { catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n, q } from './words';

const feed = algorithm('feedAppendOnlyFile', 'aof.c', {
  select: ['if the database differs, add SELECT', '数据库变了就先加 SELECT'],
  append: ['add the effect to the buffer', '把命令的效果追加到缓冲区'],
});

const flush = algorithm('flushAppendOnlyFile', 'aof.c', {
  busy: ['if an fsync is still running:', '如果上一次 fsync 还没结束：'],
  wait: ['  put off the write, up to 2 s', '  推迟写入，最多 2 秒'],
  write: ['write the buffer to the page cache', '把缓冲区写入页缓存'],
  fail: ['  on an error, exit or stop writes', '  出错则退出或拒绝写命令'],
  always: ['always: fsync, and wait for it', 'always：fsync 并等它结束'],
  second: ['everysec: fsync in the background', 'everysec：交给后台线程 fsync'],
  reply: ['only then send the replies', '然后才发送回复'],
});

const rewrite = algorithm('rewriteAppendOnlyFileBackground', 'aof.c', {
  due: ['when asked, or the log has grown:', '收到命令或日志变得太大时：'],
  open: ['  open a new incremental file', '  打开新的增量文件'],
  fork: ['  fork; the child writes a base', '  fork，由子进程写基础文件'],
  done: ['when the child has finished:', '子进程完成后：'],
  swap: ['  replace the manifest', '  替换清单文件'],
  remove: ['  delete the old files', '  删除旧文件'],
});

const AFTER_WRITE = {
  always: catalogue('The replies wait for the fsync.', '回复要等 fsync 结束才发出。'),
  everysec: catalogue(
    'The replies go out now, and an fsync follows within about a second.',
    '回复现在就发出，fsync 大约在一秒之内跟上。',
  ),
  no: catalogue(
    'The replies go out now, and the kernel takes about 30 s to write it back.',
    '回复现在就发出，内核大约 30 秒后才会写回磁盘。',
  ),
};

export const AOF: Narrations<'aof' | 'rewrite'> = {
  'aof.feed': {
    en: (v) =>
      `The effect goes into the AOF buffer as ${q(v.command)}${v.commands > 1 ? ` and ${count(v.commands - 1, 'more command')}` : ''}. Those ${bytes(v.buffered)} are still only in the server’s memory.`,
    zh: (v) =>
      `这次改动记为${q(v.command)}${v.commands > 1 ? `等 ${n(v.commands)} 条命令` : ''}，追加到 AOF 缓冲区。这 ${n(v.buffered)} 字节目前还只在服务器的内存里。`,
    code: () => feed('append'),
  },
  'aof.postpone': {
    en: (v) =>
      `The last fsync is still running, so ${bytes(v.buffered)} stay in the buffer. The replies go out all the same: now even killing the process loses acknowledged writes.`,
    zh: (v) =>
      `上一次 fsync 还没结束，${n(v.buffered)} 字节只好留在缓冲区。回复却照常发出：此时哪怕只是进程被杀，也会丢失已确认的写入。`,
    code: () => flush('busy', 'wait'),
  },
  'aof.write': {
    en: (v) =>
      `${v.late ? 'After two seconds the server stops waiting. ' : ''}${bytes(v.bytes)} go to the page cache, which outlives the process but not a power cut. ${AFTER_WRITE[v.policy].en}`,
    zh: (v) =>
      `${v.late ? '已经等了两秒，服务器不再等待。' : ''}${n(v.bytes)} 字节写入页缓存：进程被杀不会丢，断电则会丢。${AFTER_WRITE[v.policy].zh}`,
    code: () => flush('write'),
  },
  'aof.full': {
    en: (v) =>
      `The disk has no room for ${bytes(v.buffered)}. ${v.fatal ? 'Under “always” a reply promises that the write is safe, so the server exits instead.' : 'They stay in the buffer, and writes are refused until they fit.'}`,
    zh: (v) =>
      `磁盘放不下这 ${n(v.buffered)} 字节。${v.fatal ? '在“always”策略下，回复就意味着已经落盘，所以服务器宁可退出。' : '它们留在缓冲区，写得进去之前，写命令一律被拒绝。'}`,
    code: () => flush('write', 'fail'),
  },
  'aof.sync': {
    en: (v) =>
      `An fsync asks the disk to take ${bytes(v.bytes)}. ${v.background ? 'A background thread waits for it, and the server goes on.' : 'The server waits for it, and so does every client.'}`,
    zh: (v) =>
      `fsync 要求把 ${n(v.bytes)} 字节写到磁盘上。${v.background ? '等待的是后台线程，服务器继续工作。' : '服务器要等它结束，所有客户端也跟着等。'}`,
    code: (v) => flush(v.background ? 'second' : 'always'),
  },
  'aof.synced': {
    en: (v) =>
      `The fsync ends after ${n(v.micros)} µs. What was written before it began will now survive a power cut.`,
    zh: (v) => `fsync 用时 ${n(v.micros)} 微秒。在它开始之前写入的内容，现在断电也不会丢了。`,
    code: (v) => (v.background ? flush('second') : flush('always', 'reply')),
  },
  'rewrite.due': {
    en: (v) =>
      `The log has grown by ${n(v.growth)}%, from ${n(v.base)} to ${bytes(v.size)}, so a rewrite begins.`,
    zh: (v) => `日志从 ${n(v.base)} 字节涨到 ${n(v.size)} 字节，增长了 ${n(v.growth)}%，于是开始重写。`,
    code: () => rewrite('due'),
  },
  'rewrite.switch': {
    en: (v) =>
      `From now on writes go to ${q(v.file)}. The child will not read the old log: it writes out the data as it is in memory.`,
    zh: (v) => `从现在起，写入都记到${q(v.file)}。子进程不读旧日志，而是直接写出内存中现有的数据。`,
    code: () => rewrite('open', 'fork'),
  },
  'rewrite.install': {
    en: (v) =>
      `One rename puts in a manifest that names ${q(v.file)}, and the old files can go. The whole log is now ${bytes(v.after)}.`,
    zh: (v) =>
      `只需一次改名，指向${q(v.file)}的新清单就生效了，旧文件可以删除。整份日志现在是 ${n(v.after)} 字节。`,
    code: () => rewrite('done', 'swap', 'remove'),
  },
};
