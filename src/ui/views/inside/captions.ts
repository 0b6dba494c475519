/** One short sentence for each beat of a journey. */
import { byteSize as size, count, duration, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';
import { microseconds as time } from '../../kit/text/microseconds';

/** A value, as far as a caption tells of it. */
export interface Held {
  type: string;
  encoding: string;
  length: number;
  /** The key lies inside the object. */
  housing?: object;
}

const held = ({ type, encoding, length }: Held): string =>
  `a ${type} of ${plural(length, type === 'string' ? 'byte' : 'element')}, encoded as ${encoding}`;
const heldZh = ({ type, encoding, length }: Held): string =>
  `${type}，${count(length)} ${type === 'string' ? '字节' : '个元素'}，编码为 ${encoding}`;

export const captions = catalogue(
  {
    welcome: 'This is a working Redis. Type a command below, and follow it through.',
    idle: 'Type a command below, and follow it through.',
    read: (bytes: number) => `The event loop reads your command from its socket: ${size(bytes)}.`,
    unheard: 'No server is there to read the command.',
    run: (micros: number) => `The only thread runs it in ${time(micros)}.`,
    refused: (code: string) => `Redis refuses it with ${code} before it runs, so nothing changes.`,
    found: (key: string, bucket: number) => `“${key}” hashes to bucket ${count(bucket)}, and is there.`,
    absent: (key: string) => `Redis looks for “${key}” in the keyspace. There is no such key.`,
    store: (key: string, value: Held) =>
      `“${key}” now ${value.housing ? 'lies inside' : 'points to'} a new object: ${held(value)}.`,
    change: (key: string, value: Held) => `The object of “${key}” changes. It is now ${held(value)}.`,
    look: (key: string, value: Held) => `“${key}” points to ${held(value)}. It is read from memory.`,
    deadline: (key: string, ms: number) => `“${key}” gets a deadline: ${duration(ms, 'en')} from now.`,
    free: (key: string, emptied: boolean): string =>
      emptied ? `“${key}” has no elements left, so the key goes.` : `“${key}” is removed from the keyspace.`,
    sample: (sampled: number, expired: number) =>
      `The timer samples ${plural(sampled, 'key')} with a deadline, and finds ${count(expired)} past it.`,
    expire: (key: string, ms: number) =>
      `“${key}” is ${duration(ms, 'en')} past its deadline, so it is deleted.`,
    rehash: 'The timer moves keys to the keyspace’s new table.',
    over: (over: number, limit: number) => `Memory is ${size(over)} over its limit of ${size(limit)}.`,
    evict: (key: string, policy: string) => `To make room, ${policy} evicts “${key}”.`,
    full: (limit: number, policy: string) =>
      `Memory is over ${size(limit)}, and under ${policy} no key can go: the command is refused.`,
    wait: (key: string) => `“${key}” has nothing to give, so the client waits. The thread does not.`,
    wake: (client: number, key: string) =>
      `Client ${client} has been waiting for “${key}”, and is served now.`,
    multi: 'A transaction opens. From now on this client’s commands are queued.',
    queue: (length: number) => `It does not run yet: it is number ${count(length)} in the client’s queue.`,
    exec: (length: number) =>
      `The queue’s ${plural(length, 'command')} will run with no other client’s in between.`,
    abort: 'A watched key has changed, so the transaction runs nothing.',
    doomed: 'A command was refused earlier, so the transaction runs nothing.',
    discard: (length: number) => `The queue’s ${plural(length, 'command')} will never run.`,
    script: 'A script begins. No other client is served until it ends.',
    subscribe: (channel: string) => `The client now listens to “${channel}”.`,
    publish: (copies: number) => `The message is copied to ${plural(copies, 'listener')}, and is not kept.`,
    stream: (bytes: number) => `${size(bytes)} join the backlog, on their way to the replicas.`,
    unlogged: 'The AOF is off, so until the next snapshot this write is only in memory.',
    log: (command: string) => `${command} joins the AOF buffer, which is still Redis’s own memory.`,
    write: (bytes: number) => `Before it replies, Redis writes ${size(bytes)} to the kernel’s page cache.`,
    flushed: (bytes: number) => `Redis writes ${size(bytes)} to the kernel’s page cache.`,
    postpone: 'The disk is still busy with an fsync, so the write stays in the buffer.',
    diskFull: 'The disk is full, so the write stays in the buffer.',
    synced: (micros: number, background: boolean): string =>
      background
        ? `Another thread’s fsync has put the log on the disk, in ${time(micros)}.`
        : `The thread waits ${time(micros)} for fsync. Now the write is on the disk.`,
    reply: (reply: string) => `The reply goes back: ${reply}`,
    replyAtRisk: (reply: string) =>
      `The reply goes back, though the disk does not have the write yet: ${reply}`,
    due: 'The timer finds that enough has changed to start a child.',
    fork: (micros: number, keys: number) =>
      `Redis stops for ${time(micros)} to fork a child, which sees ${plural(keys, 'key')} as of now.`,
    renamed: (file: string) => `The snapshot is on the disk, as ${file}.`,
    risk: (kill: number, power: number) =>
      `Of the acknowledged writes, a crash would now lose ${count(kill)}, and a power cut ${count(power)}.`,
    crash: 'The process dies, and its memory with it. The kernel’s page cache lives on.',
    power: 'The power fails. The process and the page cache are both gone.',
    left: (lost: number, of: number): string =>
      lost === 0
        ? 'No acknowledged write is lost. A new process will start from the files.'
        : `Only the files are left: ${count(lost)} of ${plural(of, 'acknowledged write')} ${lost === 1 ? 'is' : 'are'} lost.`,
    source: (source: 'aof' | 'rdb' | 'none'): string =>
      source === 'none'
        ? 'A new process starts, and has no file to read.'
        : `A new process starts, and reads the ${source.toUpperCase()} file.`,
    loaded: (keys: number) => `It is ready, with ${plural(keys, 'key')} in memory.`,
    unloadable: (file: string) => `It cannot use ${file}, and exits.`,

    later: (micros: number, what: string) => `${time(micros)} after the command, ${what}`,
    toCome: (what: string) => `Still to come: ${what}`,
    inVain: (seconds: number, what: string) =>
      `The clock ran for ${seconds} s, and this has still not happened: ${what}`,
    fsync: (byKernel: boolean): string =>
      byKernel ? 'the kernel puts the write on the disk, unasked.' : 'an fsync puts the write on the disk.',
    replica: (name: string) => `replica ${name} applies the write.`,
    saved: 'the child’s snapshot is on the disk.',
    reaped: (ok: boolean): string =>
      ok ? 'the timer finds that the child has ended.' : 'the timer finds that the child has failed.',
    ended: (ok: boolean): string =>
      ok ? 'The timer finds that the child has ended.' : 'The timer finds that the child has failed.',
    answer: (empty: boolean): string =>
      empty ? 'the wait runs out, and the reply is (nil).' : 'the wait ends, and the reply goes back.',
  },
  {
    welcome: '这是一个真正在运行的 Redis。在下方输入一条命令，跟着它走一遍。',
    idle: '在下方输入一条命令，跟着它走一遍。',
    read: (bytes) => `事件循环从套接字读入你的命令，共 ${size(bytes)}。`,
    unheard: '没有服务器来读取这条命令。',
    run: (micros) => `唯一的线程用 ${time(micros)} 执行完它。`,
    refused: (code) => `Redis 在执行之前就以 ${code} 拒绝了它，数据没有任何变化。`,
    found: (key, bucket) => `“${key}”哈希到 ${count(bucket)} 号桶，找到了。`,
    absent: (key) => `Redis 在键空间里查找“${key}”，这个键不存在。`,
    store: (key, value) =>
      `“${key}”现在${value.housing ? '存放在一个新对象里' : '指向一个新对象'}：${heldZh(value)}。`,
    change: (key, value) => `“${key}”的对象被修改，现在是 ${heldZh(value)}。`,
    look: (key, value) => `“${key}”指向一个 ${heldZh(value)}，直接从内存读出。`,
    deadline: (key, ms) => `“${key}”有了过期时间：${duration(ms, 'zh')}之后。`,
    free: (key, emptied) => (emptied ? `“${key}”已经没有元素，键随之删除。` : `“${key}”从键空间中删除。`),
    sample: (sampled, expired) =>
      `定时任务抽查 ${count(sampled)} 个带过期时间的键，其中 ${count(expired)} 个已过期。`,
    expire: (key, ms) => `“${key}”已过期 ${duration(ms, 'zh')}，于是被删除。`,
    rehash: '定时任务把键搬到键空间的新表里。',
    over: (over, limit) => `内存比 ${size(limit)} 的上限多出 ${size(over)}。`,
    evict: (key, policy) => `为了腾出空间，${policy} 淘汰了“${key}”。`,
    full: (limit, policy) => `内存超过了 ${size(limit)}，按 ${policy} 又没有键可以淘汰，命令被拒绝。`,
    wait: (key) => `“${key}”里没有可取的数据，客户端开始等待，线程并不等。`,
    wake: (client, key) => `客户端 ${client} 一直在等“${key}”，现在轮到它了。`,
    multi: '事务开始，这个客户端之后的命令都先排队。',
    queue: (length) => `命令还不执行，它排在这个客户端队列的第 ${count(length)} 位。`,
    exec: (length) => `队列里的 ${count(length)} 条命令将连续执行，别的客户端插不进来。`,
    abort: '被监视的键变了，事务里的命令一条也不执行。',
    doomed: '之前有命令被拒绝，事务里的命令一条也不执行。',
    discard: (length) => `队列里的 ${count(length)} 条命令不再执行。`,
    script: '脚本开始运行，结束之前不会处理别的客户端。',
    subscribe: (channel) => `客户端开始监听“${channel}”。`,
    publish: (copies) => `消息复制给 ${count(copies)} 个订阅者，本身不保存。`,
    stream: (bytes) => `${size(bytes)} 进入复制积压缓冲区，准备发往从节点。`,
    unlogged: 'AOF 没有开启，下一次快照之前，这次写入只存在于内存里。',
    log: (command) => `${command} 进入 AOF 缓冲区，这里仍是 Redis 自己的内存。`,
    write: (bytes) => `回复之前，Redis 先把 ${size(bytes)} 写入内核的页缓存。`,
    flushed: (bytes) => `Redis 把 ${size(bytes)} 写入内核的页缓存。`,
    postpone: '磁盘还在忙上一次 fsync，这次写入暂时留在缓冲区。',
    diskFull: '磁盘已满，这次写入只能留在缓冲区。',
    synced: (micros, background) =>
      background
        ? `另一个线程用 ${time(micros)} 完成 fsync，日志已经落盘。`
        : `线程等了 ${time(micros)} 的 fsync，写入已经落盘。`,
    reply: (reply) => `回复发回客户端：${reply}`,
    replyAtRisk: (reply) => `写入还没有落盘，回复已经发回客户端：${reply}`,
    due: '定时任务发现变化已经够多，该启动子进程了。',
    fork: (micros, keys) =>
      `Redis 停顿 ${time(micros)}，fork 出子进程，它看到的是此刻的 ${count(keys)} 个键。`,
    renamed: (file) => `快照已经落盘，文件名为 ${file}。`,
    risk: (kill, power) => `已确认的写入中，此刻崩溃会丢 ${count(kill)} 条，断电会丢 ${count(power)} 条。`,
    crash: '进程死了，它的内存随之消失。内核的页缓存还在。',
    power: '断电了，进程和页缓存都已消失。',
    left: (lost, of) =>
      lost === 0
        ? '已确认的写入一条也没丢，新进程将从文件恢复。'
        : `只剩下文件：${count(of)} 条已确认的写入丢了 ${count(lost)} 条。`,
    source: (source) =>
      source === 'none' ? '新进程启动，没有文件可读。' : `新进程启动，读取 ${source.toUpperCase()} 文件。`,
    loaded: (keys) => `启动完成，内存里有 ${count(keys)} 个键。`,
    unloadable: (file) => `${file} 无法使用，进程退出。`,

    later: (micros, what) => `命令执行 ${time(micros)} 之后，${what}`,
    toCome: (what) => `尚未发生：${what}`,
    inVain: (seconds, what) => `时钟走了 ${seconds} 秒，这件事仍未发生：${what}`,
    fsync: (byKernel) => (byKernel ? '内核自行把这次写入刷到磁盘。' : 'fsync 把这次写入刷到磁盘。'),
    replica: (name) => `从节点 ${name} 执行这次写入。`,
    saved: '子进程的快照落盘。',
    reaped: (ok) => (ok ? '定时任务发现子进程已经结束。' : '定时任务发现子进程失败了。'),
    ended: (ok) => (ok ? '定时任务发现子进程已经结束。' : '定时任务发现子进程失败了。'),
    answer: (empty) => (empty ? '等待超时，回复是 (nil)。' : '等待结束，回复发回客户端。'),
  },
);

export type Captions = typeof captions.en;
