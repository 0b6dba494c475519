/** The `:` lines of traffic, crashes, the disk and people's files. */
import { type Bytes, bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { ReplyError } from '../../engine/protocol/error';
import { Config } from '../../engine/server/config/config';
import { LISTENING } from '../../engine/server/config/settings';
import { beyondLimit, MAX_DATABASES } from '../../engine/server/limits';
import { say } from '../localized';
import { parseWorkload, WORKLOAD_NAMES } from '../workload/line';
import { type Action, refuse, type Survey } from './action';
import type { Directive } from './directive';
import { parseDuration } from './duration';
import { OPERATOR } from './operator-messages';
import { valueOf, type Word } from './words';

const SLOWEST_SYNC = 60_000_000;
const BYTE_UNITS: Record<string, number> = { '': 1, b: 1, kb: 1024, mb: 1024 * 1024 };
/** Bytes a second. */
const SLOWEST_TRANSFER = 100;

const texts = (words: Word[]): string[] => words.map(({ text }) => text.toLowerCase());

function takePort(words: Word[]): { port: number | null; rest: Word[] } {
  const named = /^\d{1,5}$/.test(words[0]?.text ?? '');
  return { port: named ? Number(words[0]!.text) : null, rest: words.slice(Number(named)) };
}

function parseHalt(kind: 'crash' | 'powercut', words: Word[]): Action | null {
  const { port, rest } = takePort(words);
  return rest.length === 0 ? { kind, port } : null;
}

function parseRestart(words: Word[]): Action | null {
  const { port, rest } = takePort(words);
  const fresh = texts(rest)[0] === 'fresh';
  const groups: Bytes[][] = [];
  for (const word of rest.slice(Number(fresh))) {
    if (word.text.startsWith('--')) groups.push([bytes(valueOf(word).slice(2).toLowerCase())]);
    else if (!groups.at(-1)?.push(valueOf(word))) return null;
  }
  if (groups.some((group) => group.length < 2 || group[0]! in LISTENING)) return null;
  const settings = groups.map(([name, ...values]) => [name!, bytes(values.join(' '))] as const);
  try {
    if (new Config(settings).values.databases > MAX_DATABASES)
      throw beyondLimit(`${MAX_DATABASES} databases`);
  } catch (thrown) {
    if (!(thrown instanceof ReplyError)) throw thrown;
    return refuse(OPERATOR.badSetting(show(bytes(thrown.text.replace(/^ERR /, '').slice(0, 300)))));
  }
  return { kind: 'restart', port, fresh, settings };
}

function parseDisk(words: Word[]): Action | null {
  const [change, sync = '100ms', transfer = '100kb', ...rest] = texts(words);
  if (change === 'full' || change === 'ok') return words.length === 1 ? { kind: 'disk', change } : null;
  const syncMicros = parseDuration(sync) ?? Infinity;
  const [, amount, unit = ''] = /^(\d{1,9})([km]?b)?(?:\/s)?$/.exec(transfer) ?? [];
  const bytesPerSecond = Number(amount) * BYTE_UNITS[unit]!;
  const sound =
    change === 'slow' &&
    rest.length === 0 &&
    syncMicros <= SLOWEST_SYNC &&
    bytesPerSecond >= SLOWEST_TRANSFER;
  return sound ? { kind: 'disk', change: { syncMicros, bytesPerSecond } } : null;
}

function parseTraffic(words: Word[]): Action | null {
  if (texts(words)[0] === 'off')
    return words.length <= 2 ? { kind: 'quiet', prefix: words[1]?.text ?? null } : null;
  const workload = parseWorkload(words.map(({ text }) => text));
  if (!workload) return null;
  return 'problem' in workload ? refuse(workload.problem) : { kind: 'traffic', workload };
}

function parseLoad([hash, when, ...rest]: Word[]): Action | null {
  if (!hash || !/^[\da-f]{32}$/.test(hash.text) || rest.length > 0) return null;
  const date = when
    ? Date.parse(/^(199|[2-9]\d\d)\d-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/.exec(when.text)?.[0] ?? '')
    : null;
  return Number.isNaN(date) ? null : { kind: 'load', hash: hash.text, date };
}

function surveyOf(of: Survey['of'], en: string, zh: string): Directive {
  return {
    syntax: '',
    example: `:${of}`,
    summary: say(`Scan for ${en}, as redis-cli --${of} does.`, `扫描并找出${zh}，相当于 redis-cli --${of}。`),
    parse: ({ words }) => (words.length === 0 ? { kind: 'survey', of } : null),
  };
}

export const MACHINE_DIRECTIVES: Record<string, Directive> = {
  ':traffic': {
    syntax:
      '[rate n] [keys n] [access uniform|zipf|scan] [reads percent] [size bytes[-bytes]] [ttl duration] [jitter duration] [prefix text] | off [prefix]',
    example: ':traffic rate 1000 keys 5000 access zipf ttl 30s',
    summary: say(
      'Let an application use the server as a cache, in the background. A GET that misses is followed by a SET.',
      '让一个应用在后台把服务器当作缓存使用。GET 未命中时会接着执行 SET。',
    ),
    choices: [...WORKLOAD_NAMES, 'off'],
    parse: ({ words }) => parseTraffic(words),
  },
  ':bigkeys': surveyOf('bigkeys', 'each type’s longest key', '每种类型中最大的键'),
  ':memkeys': surveyOf('memkeys', 'the keys that take most memory', '最占内存的键'),
  ':hotkeys': surveyOf('hotkeys', 'the keys with the highest LFU counters', ' LFU 计数最高的键'),
  ':crash': {
    syntax: '[port]',
    example: ':crash',
    summary: say(
      'Kill the server, as kill -9 does. The page cache survives.',
      '杀死服务器进程，相当于 kill -9。页缓存不受影响。',
    ),
    parse: ({ words }) => parseHalt('crash', words),
  },
  ':powercut': {
    syntax: '[port]',
    example: ':powercut',
    summary: say(
      'Cut the power. Whatever was not synced to the disk is lost.',
      '切断电源。尚未同步到磁盘的内容都会丢失。',
    ),
    parse: ({ words }) => parseHalt('powercut', words),
  },
  ':restart': {
    syntax: '[port] [fresh] [--setting value ...]',
    example: ':restart --appendonly yes',
    summary: say(
      'Start the server from its disk, after a SHUTDOWN if it runs. It keeps its settings, unless “fresh”.',
      '从磁盘启动服务器；如果它还在运行，先执行 SHUTDOWN。默认沿用当前配置，加 fresh 则不沿用。',
    ),
    choices: ['fresh'],
    parse: ({ words }) => parseRestart(words),
  },
  ':disk': {
    syntax: 'slow [fsync-time [bytes-a-second]] | full | ok',
    example: ':disk slow 2s 100kb',
    summary: say(
      'Slow the disk down (an fsync of up to 60s, at least 100 bytes a second), fill it, or mend it.',
      '让磁盘变慢（fsync 最长 60s，每秒至少 100 字节）、写满，或恢复正常。',
    ),
    choices: ['slow', 'full', 'ok'],
    parse: ({ words }) => parseDisk(words),
  },
  ':load': {
    syntax: 'hash [date]',
    example: ':load 9f86d081884c7d659a2feaa0c55ad015 2024-05-01T12:00:00.000Z',
    summary: say(
      'Restart the server on files of your own. Opening them in the Disk view types this line.',
      '用你自己的文件重启服务器。在“磁盘”视图中打开文件时，会自动输入这条指令。',
    ),
    parse: ({ words }) => parseLoad(words),
  },
};
