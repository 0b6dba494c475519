/** How the writes made during a rewrite reached the new AOF, when that was one file. */
import { type Narrations, algorithm } from './narration';
import { bytes, n, q } from './words';

const parent = algorithm('aofRewriteBufferAppend', 'aof.c', {
  old: ['log the write in the old file', '照常把写入记到旧文件'],
  copy: ['copy it to the rewrite buffer', '再复制一份到重写缓冲区'],
  send: ['when the pipe has room, fill it', '管道有空间时，就往里写'],
});

const child = algorithm('rewriteAppendOnlyFile', 'aof.c', {
  data: ['write the data as of the fork', '写出 fork 那一刻的数据'],
  read: ['  every 10 KiB, empty the pipe', '  每写 10 KiB 就读空管道'],
  wait: ['read on until 20 ms of quiet, or 1 s', '继续读，静默 20 毫秒或满 1 秒为止'],
  stop: ['ask the parent to stop sending', '请父进程停止发送'],
  append: ['append all that came, and fsync', '追加收到的全部内容，再 fsync'],
});

const done = algorithm('backgroundRewriteDoneHandler', 'aof.c', {
  reap: ['when the child has finished:', '子进程完成后：'],
  residue: ['  append the rest of the buffer', '  追加缓冲区里剩下的内容'],
  rename: ['  rename the new file over the old', '  把新文件改名，盖掉旧文件'],
  go: ['  log to the new file from now on', '  此后的写入都记到新文件'],
});

export const DIFF: Narrations<'diff'> = {
  'diff.buffer': {
    en: (v) =>
      `The child cannot see this write, so its ${bytes(v.bytes)} are also copied into the rewrite buffer, which now holds ${n(v.buffered)}.`,
    zh: (v) =>
      `子进程看不到这次写入，所以这 ${n(v.bytes)} 字节还要复制一份到重写缓冲区，那里现在有 ${n(v.buffered)} 字节。`,
    code: () => parent('copy'),
  },
  'diff.send': {
    en: (v) =>
      `The parent moves ${bytes(v.bytes)} into the pipe to the child. ${v.buffered > 0 ? `The pipe is full, so ${n(v.buffered)} stay in the buffer.` : 'The buffer is empty again.'}`,
    zh: (v) =>
      `父进程把 ${n(v.bytes)} 字节写进通往子进程的管道。${v.buffered > 0 ? `管道满了，还有 ${n(v.buffered)} 字节只能留在缓冲区。` : '缓冲区又空了。'}`,
    code: () => parent('send'),
  },
  'diff.receive': {
    en: (v) =>
      `The child takes ${bytes(v.bytes)} from the pipe, and now keeps ${n(v.received)} in its own memory.`,
    zh: (v) => `子进程从管道读出 ${n(v.bytes)} 字节，现在它自己的内存里存着 ${n(v.received)} 字节。`,
    code: () => child('read', 'wait'),
  },
  'diff.stop': {
    en: (v) =>
      `${v.quiet ? 'Nothing has come for 20 ms' : 'Writes keep coming, but a second has passed'}, so the child asks the parent to stop sending. Later writes stay in the buffer.`,
    zh: (v) =>
      `${v.quiet ? '已经 20 毫秒没有新内容' : '写入还在继续，但已经等满 1 秒'}，子进程请父进程停止发送。此后的写入都留在缓冲区。`,
    code: () => child('stop'),
  },
  'diff.append': {
    en: (v) =>
      v.bytes === 0
        ? 'The child was sent nothing, so it has nothing to append.'
        : `The child appends its ${bytes(v.bytes)} to the new file. They are in the old file too, so they are written twice.`,
    zh: (v) =>
      v.bytes === 0
        ? '子进程没有收到任何写入，也就没什么可追加的。'
        : `子进程把收到的 ${n(v.bytes)} 字节追加到新文件。旧文件里也有这些内容，所以它们写了两遍。`,
    code: () => child('append'),
  },
  'diff.residue': {
    en: (v) =>
      v.bytes === 0
        ? 'The rewrite buffer is empty, so the parent has nothing to append.'
        : `The parent itself appends the ${bytes(v.bytes)} left in the buffer. It serves no client meanwhile.`,
    zh: (v) =>
      v.bytes === 0
        ? '重写缓冲区是空的，父进程没有什么要追加。'
        : `父进程亲自追加缓冲区里剩下的 ${n(v.bytes)} 字节，这期间不处理任何客户端的请求。`,
    code: () => done('residue'),
  },
  'diff.rename': {
    en: (v) =>
      `One rename makes the new file ${q(v.file)}: ${bytes(v.after)}, where the old one had ${n(v.before)}.`,
    zh: (v) =>
      `只需一次改名，新文件就成了${q(v.file)}：现在是 ${n(v.after)} 字节，旧文件是 ${n(v.before)} 字节。`,
    code: () => done('rename', 'go'),
  },
};
