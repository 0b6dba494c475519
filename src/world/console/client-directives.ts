/** The `:` lines of time, of clients, and of how they reach the event loop. */
import { decodeUtf8 } from '../../engine/data/bytes';
import { LIMITS } from '../common/limits';
import { say } from '../common/localized';
import { LOOPBACK_DELAY } from '../common/loopback';
import { type Action, type Command, isTalk, refuse, requestCount } from './action';
import type { Call, Directive } from './directive';
import { formatDuration, parseDuration } from './duration';
import { lineFilter } from './filter';
import { MESSAGES } from './messages';
import { joined, parseDatabase, parseWhole } from './values';
import { valueOf, type Word } from './words';

const countGrepFlags = (words: readonly string[]): number =>
  [...words.slice(0, 2), ''].findIndex((word) => !/^-[iv]+$/.test(word));

/** Only a bare `;` separates, so a quoted one is data. */
function parsePipeline(call: Call): Action | null {
  const groups: Word[][] = [[]];
  for (const word of call.words) {
    if (word.text === ';') groups.push([]);
    else groups.at(-1)!.push(word);
  }
  const commands: Command[] = [];
  let length = 0;
  for (const group of groups.filter((words) => words.length > 0)) {
    const [first, last] = [group[0]!, group.at(-1)!];
    if (/^[^"']+;$/.test(group.find((word) => word.text.endsWith(';'))?.text ?? ''))
      return refuse(MESSAGES.crowdedSemicolon);
    const action = call.between(first, last);
    if (action.kind !== 'command') return action.kind === 'say' ? action : null;
    commands.push(action);
    length += action.times * (last.end - first.start);
  }
  const pipeline = { kind: 'pipeline', commands } as const;
  if (requestCount(pipeline) > LIMITS.pipeline || length > LIMITS.lineLength)
    return refuse(MESSAGES.pipelineTooLong);
  return commands.length > 0 ? pipeline : null;
}

function parseCrowd(call: Call): Action | null {
  const size = parseWhole(call.words[0]?.text, 0, Infinity);
  if (size === null) return null;
  if (size > LIMITS.crowd) return refuse(MESSAGES.crowdTooLarge);
  if (call.words.length === 1) return { kind: 'crowd', size };
  const talk = call.command({});
  if (!talk || !isTalk(talk)) return talk;
  const length = (call.words.at(-1)!.end - call.words[1]!.start) * size;
  return size * requestCount(talk) > LIMITS.repeat || length > LIMITS.lineLength
    ? refuse(MESSAGES.crowdTooBusy)
    : { kind: 'crowd', size, talk };
}

export const CLIENT_DIRECTIVES: Record<string, Directive> = {
  ':wait': {
    syntax: 'duration',
    example: ':wait 5s',
    summary: say(
      'Let virtual time pass. The units are us, ms, s, m, h and d.',
      '让虚拟时间流逝。单位有 us、ms、s、m、h、d。',
    ),
    parse({ words }) {
      const micros = parseDuration(joined(words));
      if (micros === null) return null;
      return micros > LIMITS.wait
        ? refuse(MESSAGES.waitTooLong(formatDuration(LIMITS.wait)))
        : { kind: 'wait', micros };
    },
  },
  ':client': {
    syntax: 'number',
    example: ':client 2',
    summary: say(
      `Send the following lines from another client, numbered 1 to ${LIMITS.clients}.`,
      `之后的命令改由另一个客户端发送，编号为 1 到 ${LIMITS.clients}。`,
    ),
    parse({ words }) {
      const id = parseWhole(joined(words), 1, LIMITS.clients);
      return id === null ? null : { kind: 'client', id };
    },
  },
  ':db': {
    syntax: 'index command',
    example: ':db 2 GET pet',
    summary: say(
      'Run one command on another database, as redis-cli -n does.',
      '在另一个数据库上运行一条命令，相当于 redis-cli -n。',
    ),
    ownWords: () => 1,
    parse(call) {
      const db = parseDatabase(call.words[0]?.text);
      return db === null ? null : call.command({ db });
    },
  },
  ':grep': {
    syntax: '[-i] [-v] pattern command',
    example: ':grep peak INFO memory',
    summary: say(
      'Show only the matching lines of a reply. A pattern is text, with . ^ $ and | as in grep -E.',
      '只显示回复中匹配的行。模式是普通文本，其中 . ^ $ | 的含义与 grep -E 相同。',
    ),
    ownWords: (words) => countGrepFlags(words) + 1,
    parse(call) {
      const at = countGrepFlags(call.words.map(({ text }) => text));
      const pattern = call.words[at];
      const filter = pattern && lineFilter(decodeUtf8(valueOf(pattern)), joined(call.words.slice(0, at)));
      return filter ? call.command({ filter }) : null;
    },
  },
  ':disconnect': {
    syntax: '',
    example: ':disconnect',
    summary: say(
      'Close this client’s connection, even while it waits. Ctrl+C types this line.',
      '断开当前客户端的连接，即使它正在等待。按 Ctrl+C 就会输入这条指令。',
    ),
    parse: ({ words }) => (words.length === 0 ? { kind: 'quit', noticed: true } : null),
  },
  ':stall': {
    syntax: '[off]',
    example: ':stall',
    summary: say(
      'Make this subscriber or monitor stop reading, so that its messages pile up in the server.',
      '让这个订阅者或 MONITOR 客户端停止读取，消息会积压在服务器里。',
    ),
    parse: ({ words }) =>
      ['', 'off'].includes(joined(words).toLowerCase()) ? { kind: 'stall', on: words.length === 0 } : null,
  },
  ':send': {
    syntax: 'command',
    example: ':send 20 GET pet',
    summary: say(
      'Send a command without waiting for its reply, so that it overlaps with the lines that follow.',
      '发送命令但不等待回复，让它与后面的命令同时进行。',
    ),
    ownWords: () => 0,
    parse: (call) => call.command({ detached: true }),
  },
  ':pipeline': {
    syntax: 'command [; command ...]',
    example: ':pipeline SET n 1 ; 5 INCR n ; GET n',
    summary: say(
      'Send several commands in one write, and then read all their replies.',
      '把多条命令一次写出，再依次读取全部回复。',
    ),
    parse: parsePipeline,
  },
  ':scan': {
    syntax: '[MATCH pattern] [COUNT count] [TYPE type]',
    example: ':scan MATCH user:* COUNT 100',
    summary: say(
      'Call SCAN until its cursor is back at 0, as redis-cli --scan does.',
      '反复调用 SCAN，直到游标回到 0，相当于 redis-cli --scan。',
    ),
    choices: ['MATCH', 'COUNT', 'TYPE'],
    parse: ({ words }) => ({ kind: 'scan', options: words.map(valueOf) }),
  },
  ':crowd': {
    syntax: 'size [command]',
    example: ':crowd 8 20 GET pet',
    summary: say(
      'Keep this many other connections open. With a command, that many of them send it, in the background.',
      '保持指定数量的模拟连接。如果带上命令，就让这么多个连接在后台各自发送它。',
    ),
    ownWords: () => 1,
    parse: parseCrowd,
  },
  ':delay': {
    syntax: 'duration',
    example: ':delay 1ms',
    summary: say(
      'Set the time that bytes take between a client and the server, each way: from 50us to 1s.',
      '设置客户端与服务器之间的单程延迟，范围是 50us 到 1s。',
    ),
    parse({ words }) {
      const micros = parseDuration(joined(words)) ?? 0;
      return micros >= LOOPBACK_DELAY && micros <= LIMITS.delay ? { kind: 'delay', micros } : null;
    },
  },
  ':poller': {
    syntax: 'epoll|poll',
    example: ':poller poll',
    summary: say(
      'Choose how the event loop finds ready sockets. Real Redis settles this when it is compiled.',
      '选择事件循环查找就绪套接字的方式。真正的 Redis 在编译时就已确定。',
    ),
    choices: ['epoll', 'poll'],
    parse({ words }) {
      const poller = joined(words).toLowerCase();
      return poller === 'epoll' || poller === 'poll' ? { kind: 'poller', poller } : null;
    },
  },
  ':io-threads': {
    syntax: 'count [reads]',
    example: ':io-threads 4 reads',
    summary: say(
      `Share writes, and with “reads” also reads, among 1 to ${LIMITS.ioThreads} threads. Real Redis needs a restart for this.`,
      `让 1 到 ${LIMITS.ioThreads} 个线程分担写操作，加 reads 则也分担读操作。真正的 Redis 需要重启才能修改。`,
    ),
    parse({ words: [first, ...rest] }) {
      const count = parseWhole(first?.text, 1, LIMITS.ioThreads);
      const reads = joined(rest).toLowerCase() === 'reads';
      return count !== null && (reads || rest.length === 0) ? { kind: 'threads', count, reads } : null;
    },
  },
};
