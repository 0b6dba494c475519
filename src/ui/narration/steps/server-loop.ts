import { microseconds } from '../../kit/text/microseconds';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n } from './words';

const loop = algorithm('aeProcessEvents', 'ae.c', {
  poll: ['ask which sockets are ready', '询问哪些套接字已就绪'],
  each: ['for each ready socket:', '对每个就绪的套接字：'],
  read: ['  read what has arrived', '  读入已到达的数据'],
  parse: ['  while a whole request is there:', '  只要还有完整的请求：'],
  execute: ['    run it, and buffer the reply', '    执行它，回复先放入缓冲区'],
  timers: ['run the timers that are due', '运行到期的定时任务'],
  write: ['write each client’s replies', '写出每个客户端的回复'],
});

const onThread = (thread: number): string => (thread === 0 ? 'The main thread' : `I/O thread ${thread}`);
const inThread = (thread: number): string => (thread === 0 ? '主线程' : `I/O 线程 ${thread} `);

/** A shorter wait is only the poll itself, and the sockets ahead. */
const LONG_WAIT = 20;

export const LOOP: Narrations<'loop'> = {
  'loop.poll': {
    en: (v) =>
      v.poller === 'epoll'
        ? `epoll reports ${n(v.ready)} of ${count(v.watched, 'socket')} as ready, in ${microseconds(v.micros)}. Idle ones cost it nothing.`
        : `poll looks at every socket, ${n(v.watched)} in all, to find ${n(v.ready)} ready. That takes ${microseconds(v.micros)}, on every pass.`,
    zh: (v) =>
      v.poller === 'epoll'
        ? `epoll 报告 ${n(v.watched)} 个套接字中有 ${n(v.ready)} 个就绪，用时 ${microseconds(v.micros)}。空闲的连接不花它的时间。`
        : `poll 把 ${n(v.watched)} 个套接字逐个查一遍，找到 ${n(v.ready)} 个就绪的，用时 ${microseconds(v.micros)}。每一轮都要这样查。`,
    code: () => loop('poll'),
  },
  'loop.read': {
    en: (v) =>
      (v.bytes === 0
        ? `${onThread(v.thread)} finds that client ${v.client} has hung up.`
        : `${onThread(v.thread)} reads ${bytes(v.bytes)} from client ${v.client}, in one system call.`) +
      (v.waited >= LONG_WAIT ? ` The socket had been ready for ${microseconds(v.waited)}.` : ''),
    zh: (v) =>
      (v.bytes === 0
        ? `${inThread(v.thread)}发现客户端 ${v.client} 已断开。`
        : `${inThread(v.thread)}用一次系统调用，从客户端 ${v.client} 读入 ${n(v.bytes)} 字节。`) +
      (v.waited >= LONG_WAIT ? `这个套接字已经等了 ${microseconds(v.waited)}。` : ''),
    code: () => loop('each', 'read'),
  },
  'loop.parse': {
    en: (v) =>
      `Parse ${bytes(v.bytes)} of RESP as one request, ${v.command}: * counts its arguments, and $ gives each one’s length.`,
    zh: (v) =>
      `把 ${n(v.bytes)} 字节的 RESP 解析成一条 ${v.command} 请求：* 后面是参数个数，$ 后面是每个参数的长度。`,
    code: () => loop('parse'),
  },
  'loop.execute': {
    en: (v) =>
      `Run ${v.command} for client ${v.client}, which takes ${microseconds(v.micros)}. ` +
      (v.stalled === 0
        ? 'Its reply waits in a buffer.'
        : `There is one thread for commands, so ${count(v.stalled, 'other client')} must wait.`),
    zh: (v) =>
      `为客户端 ${v.client} 执行 ${v.command}，用时 ${microseconds(v.micros)}。` +
      (v.stalled === 0
        ? '回复先放在缓冲区里。'
        : `执行命令的线程只有一个，另外 ${n(v.stalled)} 个客户端只能等着。`),
    code: () => loop('execute'),
  },
  'loop.timers': {
    en: (v) =>
      `The same thread runs the timers, such as the cron and active expiry, in ${microseconds(v.micros)}.`,
    zh: (v) => `同一个线程运行定时任务（如 cron 和主动过期），用时 ${microseconds(v.micros)}。`,
    code: () => loop('timers'),
  },
  'loop.write': {
    en: (v) =>
      `${onThread(v.thread)} writes ${bytes(v.bytes)} to client ${v.client}${v.replies > 1 ? `: ${n(v.replies)} replies in one system call` : ', before the loop goes round again'}.`,
    zh: (v) =>
      `${inThread(v.thread)}向客户端 ${v.client} 写出 ${n(v.bytes)} 字节${v.replies > 1 ? `：${n(v.replies)} 条回复只用一次系统调用` : '，然后进入下一轮循环'}。`,
    code: () => loop('write'),
  },
};
