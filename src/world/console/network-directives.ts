/** The `:` lines of several machines: where a console stands, faults, and changes to the topology. */
import { decodeUtf8 } from '../../engine/data/bytes';
import { LIMITS } from '../common/limits';
import { say } from '../common/localized';
import { type Action, type Addition, isTalk, type Sides } from './action';
import type { Directive } from './directive';
import { parseDuration } from './duration';
import {
  pairsOf,
  parseBandwidth,
  parseDatabase,
  parsePort,
  parseSettings,
  parseSwitch,
  parseTargets,
  parseWhole,
  texts,
} from './values';
import { valueOf, type Word } from './words';

const KINDS = ['node', 'replica', 'sentinel', 'cluster'] as const;
const ARROW = /^(->|>|→)$/;
const BAR = /^[/|]$/;

/** `a b`, `a b / c d` or `a -> b`. */
function parseSides(words: string[]): Sides | null {
  const at = words.findIndex((word) => ARROW.test(word) || BAR.test(word));
  const these = parseTargets(at < 0 ? words : words.slice(0, at));
  const those = parseTargets(at < 0 ? [] : words.slice(at + 1));
  if (!these || !those || (at >= 0 && (these.length === 0 || those.length === 0))) return null;
  return { these, those, oneWay: ARROW.test(words[at] ?? '') };
}

function parseLink(words: string[]): Action | null {
  const at = words.findIndex((word) => word === 'delay' || word === 'bandwidth');
  const pairs = pairsOf(words.slice(at), ['delay', 'bandwidth']);
  const named = words.slice(0, at);
  const sides = parseSides(named.length === 2 ? named.toSpliced(1, 0, '/') : named);
  if (at < 0 || !pairs || !sides) return null;
  const delay = pairs.delay === undefined ? undefined : (parseDuration(pairs.delay) ?? Infinity);
  const bytesPerSecond =
    pairs.bandwidth === 'off'
      ? Infinity
      : pairs.bandwidth === undefined
        ? undefined
        : parseBandwidth(pairs.bandwidth);
  if (bytesPerSecond === null || (delay ?? 0) > LIMITS.linkDelay || delay === 0) return null;
  return { kind: 'link', ...sides, delay, bytesPerSecond };
}

/** `7000` or `7000-7005`. A range is cut off just past what any world may hold. */
function parsePorts(word: string): (number | null)[] {
  const [first = null, last = first, ...rest] = word.split('-').map((end) => parsePort(end));
  if (first === null || last === null || last < first || rest.length > 0) return [null];
  return Array.from({ length: Math.min(last - first, LIMITS.nodes) + 1 }, (_, index) => first + index);
}

function parseAdd(words: Word[]): Action | null {
  const all = texts(words);
  const what = KINDS.find((kind) => kind === all[0]);
  let at = 1;
  while (/^\d/.test(all[at] ?? '')) at++;
  const ports = all.slice(1, at).flatMap(parsePorts);
  if (!what || !ports.every((port) => port !== null)) return null;
  const add: Addition = { kind: 'add', what, ports, settings: [] };
  if (all[at] === 'of' && (what === 'replica' || what === 'sentinel')) {
    add.of = parsePort(all[at + 1]) ?? undefined;
    if (add.of === undefined) return null;
    at += 2;
  }
  const rest = words.slice(at);
  if (rest.length === 0) return add;
  if (what === 'sentinel')
    return rest.length === 1 && add.of === undefined && /^["']/.test(rest[0]!.text)
      ? { ...add, conf: decodeUtf8(valueOf(rest[0]!)) }
      : null;
  const settings = parseSettings(rest);
  return settings && { ...add, settings };
}

function parseApp(words: string[]): Action | null {
  if (words.join(' ') === 'off') return { kind: 'app', plan: null };
  if (words.join(' ') === 'status') return { kind: 'report', of: 'app' };
  const pairs = pairsOf(words, ['rate', 'port', 'timeout']);
  if (!pairs) return null;
  const rate = parseWhole(pairs.rate ?? '10', 1, LIMITS.appRate);
  const timeout = parseDuration(pairs.timeout ?? '1s') ?? 0;
  const port = pairs.port === undefined ? undefined : parsePort(pairs.port);
  const sound = rate !== null && timeout >= 1000 && timeout <= LIMITS.linkDelay;
  return sound && port !== null ? { kind: 'app', plan: { rate, timeout, port } } : null;
}

function signal(kind: 'pause' | 'resume', summary: Directive['summary']): Directive {
  return {
    syntax: '[target ...]',
    example: `:${kind} 6379`,
    summary,
    targets: true,
    parse({ words }) {
      const targets = parseTargets(texts(words));
      return targets && { kind, targets };
    },
  };
}

export const NETWORK_DIRECTIVES: Record<string, Directive> = {
  ':connect': {
    syntax: 'port [database]',
    example: ':connect 6380',
    summary: say('Move this console to another node.', '把当前控制台连到另一个节点。'),
    targets: true,
    parse({ words }) {
      const port = parsePort(words[0]?.text);
      const db = parseDatabase(words[1]?.text ?? '0');
      return port !== null && db !== null && words.length <= 2 ? { kind: 'connect', port, db } : null;
    },
  },
  ':on': {
    syntax: '[-c] port command',
    example: ':on 6380 ROLE',
    summary: say(
      'Run one command on another node, as redis-cli -p does. With -c it follows redirects.',
      '在另一个节点上运行一条命令，相当于 redis-cli -p。加 -c 则跟随重定向。',
    ),
    targets: true,
    ownWords: (words) => (words[0] === '-c' ? 2 : 1),
    parse(call) {
      const follows = call.words[0]?.text === '-c';
      const port = parsePort(call.words[Number(follows)]?.text);
      const inner = port === null ? null : call.command({ port, follows });
      return inner && isTalk(inner) ? { ...inner, db: inner.db ?? 0 } : inner;
    },
  },
  ':redirects': {
    syntax: 'on|off',
    example: ':redirects off',
    summary: say(
      'Whether consoles follow a cluster’s MOVED and ASK, as redis-cli -c does. At first they do.',
      '控制台是否像 redis-cli -c 那样跟随集群的 MOVED 和 ASK。默认跟随。',
    ),
    choices: ['on', 'off'],
    parse({ words }) {
      const on = parseSwitch(texts(words).join(' '));
      return on === null ? null : { kind: 'redirects', on };
    },
  },
  ':pause': signal(
    'pause',
    say(
      'Freeze a process, as SIGSTOP does. Its sockets stay open, and silent.',
      '冻结进程，相当于 SIGSTOP。它的套接字不会关闭，只是没有回应。',
    ),
  ),
  ':resume': signal('resume', say('Let a paused process go on.', '让被暂停的进程继续运行。')),
  ':isolate': {
    syntax: '[target ...]',
    example: ':isolate 6379 app',
    summary: say(
      'Cut these off from all other machines. A target is a port, a host or “app”. Consoles still reach them.',
      '切断它们与其他所有机器的联系。目标可以是端口、主机名或 app。控制台仍能连上它们。',
    ),
    targets: true,
    parse({ words }) {
      const these = parseTargets(texts(words));
      return these && { kind: 'partition', these, those: [], oneWay: false };
    },
  },
  ':partition': {
    syntax: 'target ... /|-> target ...',
    example: ':partition 6379 / 6380 6381',
    summary: say(
      'Cut the links between two groups: both ways with /, and one way with ->.',
      '切断两组机器之间的链路：/ 表示双向，-> 表示单向。',
    ),
    targets: true,
    parse({ words }) {
      const sides = parseSides(texts(words));
      return sides?.those.length ? { kind: 'partition', ...sides } : null;
    },
  },
  ':heal': {
    syntax: '[target ... [/|-> target ...]]',
    example: ':heal',
    summary: say(
      'Mend every cut link, or those of these machines.',
      '恢复所有被切断的链路，或只恢复指定机器的链路。',
    ),
    targets: true,
    parse({ words }) {
      const sides = parseSides(texts(words));
      return sides && { kind: 'heal', ...sides };
    },
  },
  ':link': {
    syntax: '[target [[->] target]] [delay duration] [bandwidth bytes-a-second|off]',
    example: ':link 6381 delay 300ms bandwidth 10kb',
    summary: say(
      'Set the one-way delay (1us to 1m) and the bandwidth (100 bytes or more) of all links, of one machine’s, or between two.',
      '设置链路的单程延迟（1us 到 1m）和带宽（每秒至少 100 字节）：可针对全部链路、一台机器或两台机器之间。',
    ),
    choices: ['delay', 'bandwidth'],
    targets: true,
    parse: ({ words }) => parseLink(texts(words)),
  },
  ':add': {
    syntax: 'node|replica|sentinel|cluster [port[-port] ...] [of port] [--setting value ...]',
    example: ':add replica of 6380',
    summary: say(
      'Start an empty server, a replica, a Sentinel or an empty cluster node. A pasted sentinel.conf starts a Sentinel too.',
      '启动一个空的服务器、副本、哨兵或空的集群节点。粘贴一份 sentinel.conf 也能启动哨兵。',
    ),
    choices: KINDS,
    parse: ({ words }) => parseAdd(words),
  },
  ':remove': {
    syntax: 'target ...',
    example: ':remove 6381',
    summary: say(
      'Take a node away for good, with its disk. The others are not told.',
      '永久移除节点及其磁盘。其他节点不会收到通知。',
    ),
    targets: true,
    parse({ words }) {
      const targets = parseTargets(texts(words));
      return targets?.length ? { kind: 'remove', targets } : null;
    },
  },
  ':host': {
    syntax: 'name [port ...]',
    example: ':host a 6379 6382',
    summary: say(
      'Put just these nodes on a host. A fault that names the host then strikes them all.',
      '把这些节点放到一台主机上。之后对这台主机制造故障，会同时影响它们。',
    ),
    targets: true,
    parse({ words }) {
      const [name = '', ...ports] = texts(words);
      const sound =
        /^\p{L}[\p{L}\d_.-]{0,19}$/u.test(name) && ports.every((port) => parsePort(port) !== null);
      return sound ? { kind: 'host', name, ports: ports.map(Number) } : null;
    },
  },
  ':app': {
    syntax: '[rate n] [port port] [timeout duration] | status | off',
    example: ':app rate 10',
    summary: say(
      `Start an application that writes 1 to ${LIMITS.appRate} new keys a second to the master, and keeps a ledger of them.`,
      `启动一个应用，每秒向主节点写入 1 到 ${LIMITS.appRate} 个新键，并为每次写入记账。`,
    ),
    choices: ['rate', 'port', 'timeout', 'status', 'off'],
    parse: ({ words }) => parseApp(texts(words)),
  },
  ':log': {
    syntax: '[port]',
    example: ':log 6380',
    summary: say('Print a node’s log, even if it has stopped.', '打印某个节点的日志，即使它已经停止。'),
    targets: true,
    parse({ words }) {
      const port = words[0] && parsePort(words[0].text);
      return port !== null && words.length <= 1 ? { kind: 'report', of: 'log', port } : null;
    },
  },
  ':events': {
    syntax: '',
    example: ':events',
    summary: say(
      'Print what has happened between the machines, as a timeline for a post-mortem.',
      '按时间顺序打印各机器之间发生的事件，可用于故障复盘。',
    ),
    parse: ({ words }) => (words.length === 0 ? { kind: 'report', of: 'events' } : null),
  },
  ':cluster': {
    syntax: 'create|check|fix|info|add-node|reshard|rebalance|del-node|move|stop [argument ...] [&]',
    example: ':cluster check 6379',
    summary: say(
      'Run a tool of redis-cli --cluster. With & it runs in the background, and can be stepped.',
      '运行 redis-cli --cluster 的工具。加 & 则在后台运行，可以逐步观察。',
    ),
    choices: [
      'create',
      'check',
      'fix',
      'info',
      'add-node',
      'reshard',
      'rebalance',
      'del-node',
      'move',
      'stop',
    ],
    parse: ({ words }) =>
      words.length > 0 ? { kind: 'cluster', words: words.map((word) => decodeUtf8(valueOf(word))) } : null,
  },
};
