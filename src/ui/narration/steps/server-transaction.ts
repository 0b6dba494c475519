import { algorithm, type Narrations } from './narration';
import { count, n, q } from './words';

const queue = algorithm('queueMultiCommand', 'multi.c', {
  begin: ['MULTI: start an empty queue', 'MULTI：建立空队列'],
  each: ['for each command that follows:', '对之后的每条命令：'],
  check: ['  check only its name and arity', '  只检查命令名和参数个数'],
  keep: ['  queue it, unless EXEC must fail', '  入队（EXEC 注定失败则不入队）'],
  reply: ['  reply QUEUED', '  回复 QUEUED'],
  discard: ['DISCARD: drop queue and watches', 'DISCARD：丢弃队列，取消监视'],
});

const exec = algorithm('execCommand', 'multi.c', {
  refused: ['if one was refused: EXECABORT', '有命令入队失败：EXECABORT'],
  changed: ['if a watched key changed: nil', '监视的键变过：返回 nil'],
  unwatch: ['stop watching', '取消所有监视'],
  each: ['for each queued command:', '对队列里的每条命令：'],
  run: ['  run it', '  执行它'],
  error: ['  an error is just its reply', '  出错也只是它的一条回复'],
  done: ['send all the replies together', '把所有回复一起返回'],
});

const watch = algorithm('touchWatchedKey', 'multi.c', {
  add: ['WATCH: list the client under the key', 'WATCH：把客户端登记在键下'],
  write: ['on every write to a key:', '每当一个键被写入：'],
  each: ['  for each client watching it:', '  对监视它的每个客户端：'],
  mark: ['    mark the client as dirty', '    给客户端打上脏标记'],
});

const name = (command: string): string => command.toUpperCase().replace('|', ' ');

export const TRANSACTION: Narrations<'multi' | 'watch'> = {
  'multi.begin': {
    en: (v) => `Client ${v.client} opens a transaction. From now on its commands are queued, not run.`,
    zh: (v) => `客户端 ${v.client} 开启事务。从现在起，它的命令只入队，不执行。`,
    code: () => queue('begin'),
  },
  'multi.queue': {
    en: (v) =>
      v.kept
        ? `${name(v.command)} joins the queue at place ${n(v.length)}. It has not run, and other clients can still change its keys.`
        : `The reply is QUEUED, but ${name(v.command)} is not kept: this transaction is bound to fail.`,
    zh: (v) =>
      v.kept
        ? `${name(v.command)} 入队，排在第 ${n(v.length)} 位。它还没有执行，其他客户端仍然可以修改相关的键。`
        : `回复仍是 QUEUED，但 ${name(v.command)} 没有入队：这个事务注定失败。`,
    code: (v) => (v.kept ? queue('keep', 'reply') : queue('reply')),
  },
  'multi.check': {
    en: (v) =>
      ({
        run: `Nothing stands in the way, so EXEC runs ${count(v.length, 'queued command')} with no other client in between.`,
        changed: 'A watched key has changed, so EXEC runs nothing and replies nil. The client can try again.',
        refused: 'A command was refused while queueing, so EXEC runs nothing and replies EXECABORT.',
      })[v.verdict],
    zh: (v) =>
      ({
        run: `检查通过，EXEC 连续执行队列里的 ${n(v.length)} 条命令，中间不会插入其他客户端的命令。`,
        changed: '监视的键已被修改，EXEC 一条命令也不执行，返回 nil。客户端可以重试。',
        refused: '入队时有命令被拒绝，EXEC 一条命令也不执行，返回 EXECABORT。',
      })[v.verdict],
    code: (v) => exec(v.verdict === 'run' ? 'unwatch' : v.verdict),
  },
  'multi.run': {
    en: (v) => `Run ${name(v.command)}, command ${n(v.index)} of ${n(v.length)}.`,
    zh: (v) => `执行 ${name(v.command)}，这是 ${n(v.length)} 条命令中的第 ${n(v.index)} 条。`,
    code: () => exec('each', 'run'),
  },
  'multi.fail': {
    en: (v) => `${name(v.command)} fails. Nothing is rolled back, and the rest of the queue still runs.`,
    zh: (v) => `${name(v.command)} 出错了。已执行的命令不会回滚，后面的命令照常执行。`,
    code: () => exec('error'),
  },
  'multi.done': {
    en: (v) =>
      `The transaction is over. Client ${v.client} gets one array of ${count(v.length, 'reply', 'replies')}.`,
    zh: (v) => `事务结束。客户端 ${v.client} 收到一个数组，里面是 ${n(v.length)} 条回复。`,
    code: () => exec('done'),
  },
  'multi.discard': {
    en: (v) => `Drop the queue of ${count(v.length, 'command')}. None has run, so there is nothing to undo.`,
    zh: (v) => `丢弃队列里的 ${n(v.length)} 条命令。它们都没有执行过，所以无需撤销。`,
    code: () => queue('discard'),
  },
  'watch.add': {
    en: (v) => `Client ${v.client} watches ${q(v.key)}. Nothing is locked: anyone can still write to it.`,
    zh: (v) => `客户端 ${v.client} 开始监视${q(v.key)}。这不是加锁，谁都仍然可以写它。`,
    code: () => watch('add'),
  },
  'watch.touch': {
    en: (v) => `This write touches ${q(v.key)}, which client ${v.client} watches. Its next EXEC will fail.`,
    zh: (v) => `这次写入改动了客户端 ${v.client} 监视的${q(v.key)}，它的下一次 EXEC 会失败。`,
    code: () => watch('each', 'mark'),
  },
};
