import { algorithm, type Narrations } from './narration';
import { bytes, count, n, q } from './words';

const cron = algorithm('serverCron', 'server.c', {
  child: ['if a child has ended:', '如果子进程已结束：'],
  reap: ['  take over its result', '  接收它的结果'],
  rules: ['else, for each save rule:', '否则，对每条 save 规则：'],
  met: ['  if enough changes and seconds:', '  如果修改数和秒数都够了：'],
  fork: ['    start a background save', '    开始后台保存'],
});

const save = algorithm('rdbSave', 'rdb.c', {
  open: ['open a temporary file', '打开一个临时文件'],
  keys: ['write every key to it', '把每个键写进去'],
  fail: ['  on an error, delete it and stop', '  出错则删除它并停止'],
  sync: ['fsync it', '对它执行 fsync'],
  rename: ['rename it into place', '把它改名为正式文件'],
});

const fork = algorithm('redisFork', 'server.c', {
  table: ['copy the page table, not the pages', '只复制页表，不复制内存页'],
  protect: ['mark every page read-only', '把每一页标为只读'],
  write: ['when the parent writes to a page:', '父进程写某一页时：'],
  copy: ['  the kernel copies it first', '  内核先复制这一页'],
});

const PAGE = 4096;

export const FORK: Narrations<'save' | 'fork'> = {
  'save.due': {
    en: (v) =>
      `There have been ${count(v.changes, 'change')} in the ${n(v.seconds)} s since the last snapshot. That meets the rule “save ${v.ruleSeconds} ${v.ruleChanges}”, so a new one begins.`,
    zh: (v) =>
      `距上次快照已过 ${n(v.seconds)} 秒，其间有 ${n(v.changes)} 次修改，满足规则“save ${v.ruleSeconds} ${v.ruleChanges}”，于是开始新的快照。`,
    code: () => cron('rules', 'met', 'fork'),
  },
  'save.written': {
    en: (v) =>
      `${v.child ? 'The child' : 'With every client waiting, the server'} has written ${count(v.keys, 'key')} to ${q(v.file)}. Its ${bytes(v.bytes)} are not safe until the fsync ends.`,
    zh: (v) =>
      `${v.child ? '子进程' : '服务器让所有客户端等着，自己'}把 ${n(v.keys)} 个键写入了${q(v.file)}。要等 fsync 结束，这 ${n(v.bytes)} 字节才算安全。`,
    code: () => save('keys', 'sync'),
  },
  'save.rename': {
    en: (v) =>
      `The file is on the disk, so it is renamed to ${q(v.to)}. A rename is all or nothing: no crash can leave half a file under that name.`,
    zh: (v) =>
      `文件已经落盘，现在把它改名为${q(v.to)}。改名是原子操作，无论何时崩溃，这个名字下都不会是写了一半的文件。`,
    code: () => save('rename'),
  },
  'save.failed': {
    en: (v) =>
      `The write fails after ${bytes(v.bytes)}, so ${q(v.file)} is deleted. The older files are untouched.`,
    zh: (v) => `写到 ${n(v.bytes)} 字节时失败了，于是删除${q(v.file)}。原有的文件不受影响。`,
    code: () => save('fail'),
  },
  'fork.start': {
    en: (v) =>
      `The fork stops the server for ${n(v.micros)} µs to copy the table of its ${count(v.pages, 'page')}. The child shares them all, and sees ${count(v.keys, 'key')} as of this instant.`,
    zh: (v) =>
      `fork 复制了 ${n(v.pages)} 个内存页的页表，服务器因此停顿 ${n(v.micros)} 微秒。子进程共享所有这些页，看到的是此刻的 ${n(v.keys)} 个键。`,
    code: () => fork('table', 'protect'),
  },
  'fork.copy': {
    en: (v) =>
      `The parent writes to page ${v.page}, so the kernel copies it and the child keeps the old one. That makes ${n(v.copied)} of ${count(v.pages, 'page')}: ${bytes(v.copied * PAGE)} of extra memory.`,
    zh: (v) =>
      `父进程要写第 ${v.page} 页，内核先把它复制一份，旧的留给子进程。${n(v.pages)} 页中已复制 ${n(v.copied)} 页，多占内存 ${n(v.copied * PAGE)} 字节。`,
    code: () => fork('write', 'copy'),
  },
  'fork.progress': {
    en: (v) =>
      `The child has written ${n(v.keys)} of ${count(v.total, 'key')}, in ${bytes(v.bytes)}. The parent goes on serving clients.`,
    zh: (v) =>
      `子进程已写出 ${n(v.total)} 个键中的 ${n(v.keys)} 个，共 ${n(v.bytes)} 字节。父进程照常处理请求。`,
    code: () => save('keys'),
  },
  'fork.reap': {
    en: (v) =>
      `The cron finds that the child has ${v.ok ? 'finished' : 'stopped without a file'}. While it lived, ${n(v.copied)} of ${count(v.pages, 'page')} had to be copied; that memory is free again.`,
    zh: (v) =>
      `定时任务发现子进程${v.ok ? '已经完成' : '没有写出文件就结束了'}。它存活期间，${n(v.pages)} 页中有 ${n(v.copied)} 页被复制，这部分内存现已释放。`,
    code: () => cron('child', 'reap'),
  },
};
