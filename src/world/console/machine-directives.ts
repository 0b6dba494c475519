/** The `:` lines of traffic, crashes, the disk and people's files. */
import { say } from '../common/localized';
import { parseWorkload, WORKLOAD_NAMES } from './workload-line';
import { type Action, refuse, type Survey } from './action';
import type { Directive } from './directive';
import { parseDuration } from './duration';
import { parseBandwidth, parseSettings, parseTargets, texts } from './values';
import type { Word } from './words';

const SLOWEST_SYNC = 60_000_000;

function parseHalt(kind: 'crash' | 'powercut', words: Word[]): Action | null {
  const targets = parseTargets(texts(words));
  return targets && { kind, targets };
}

function parseRestart(words: Word[]): Action | null {
  const all = texts(words);
  const end = [...all, '--'].findIndex((word) => word === 'fresh' || word.startsWith('--'));
  const fresh = all[end] === 'fresh';
  const targets = parseTargets(all.slice(0, end));
  const settings = parseSettings(words.slice(end + Number(fresh)));
  return targets && settings && { kind: 'restart', targets, fresh, settings };
}

function parseDisk(words: Word[]): Action | null {
  const [change, sync = '100ms', transfer = '100kb', ...rest] = texts(words);
  if (change === 'full' || change === 'ok') return words.length === 1 ? { kind: 'disk', change } : null;
  const syncMicros = parseDuration(sync) ?? Infinity;
  const bytesPerSecond = parseBandwidth(transfer);
  const sound =
    change === 'slow' && rest.length === 0 && syncMicros <= SLOWEST_SYNC && bytesPerSecond !== null;
  return sound ? { kind: 'disk', change: { syncMicros, bytesPerSecond } } : null;
}

function parseTraffic(words: Word[]): Action | null {
  if (texts(words).join(' ') === 'status') return { kind: 'report', of: 'traffic' };
  if (texts(words)[0] === 'off')
    return words.length <= 2 ? { kind: 'quiet', prefix: words[1]?.text ?? null } : null;
  const workload = parseWorkload(words.map(({ text }) => text));
  if (!workload) return null;
  return 'problem' in workload ? refuse(workload.problem) : { kind: 'traffic', workload };
}

function parseLoad(words: Word[]): Action | null {
  const skip = /^skip (\d{1,4}(?:,\d{1,4})*)$/.exec(texts(words.slice(-2)).join(' '))?.[1];
  const skipped = skip?.split(',').map(Number) ?? [];
  const [hash, when, ...rest] = skip ? words.slice(0, -2) : words;
  if (!hash || !/^[\da-f]{32}$/.test(hash.text) || rest.length > 0) return null;
  const date = when
    ? Date.parse(/^(199|[2-9]\d\d)\d-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/.exec(when.text)?.[0] ?? '')
    : null;
  return Number.isNaN(date) ? null : { kind: 'load', hash: hash.text, date, skipped };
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
      '[rate n] [keys n] [access uniform|zipf|scan] [reads percent] [size bytes[-bytes]] [ttl duration] [jitter duration] [prefix text] | status | off [prefix]',
    example: ':traffic rate 1000 keys 5000 access zipf ttl 30s',
    summary: say(
      'Let an application use the server as a cache, in the background. A GET that misses is followed by a SET.',
      '让一个应用在后台把服务器当作缓存使用。GET 未命中时会接着执行 SET。',
    ),
    choices: [...WORKLOAD_NAMES, 'status', 'off'],
    parse: ({ words }) => parseTraffic(words),
  },
  ':bigkeys': surveyOf('bigkeys', 'each type’s longest key', '每种类型中最大的键'),
  ':memkeys': surveyOf('memkeys', 'the keys that take most memory', '最占内存的键'),
  ':hotkeys': surveyOf('hotkeys', 'the keys with the highest LFU counters', ' LFU 计数最高的键'),
  ':crash': {
    syntax: '[target ...]',
    example: ':crash',
    targets: true,
    summary: say(
      'Kill the server, as kill -9 does. The page cache survives, and its connections are closed.',
      '杀死服务器进程，相当于 kill -9。页缓存不受影响，它的连接会被关闭。',
    ),
    parse: ({ words }) => parseHalt('crash', words),
  },
  ':powercut': {
    syntax: '[target ...]',
    example: ':powercut',
    targets: true,
    summary: say(
      'Cut the power. Whatever was not synced to the disk is lost, and other nodes hear only silence.',
      '切断电源。尚未同步到磁盘的内容都会丢失，其他节点只会发现它不再回应。',
    ),
    parse: ({ words }) => parseHalt('powercut', words),
  },
  ':restart': {
    syntax: '[target ...] [fresh] [--setting value ...]',
    example: ':restart --appendonly yes',
    summary: say(
      'Start the server from its disk, after a SHUTDOWN if it runs. It keeps its settings, unless “fresh”.',
      '从磁盘启动服务器；如果它还在运行，先执行 SHUTDOWN。默认沿用当前配置，加 fresh 则不沿用。',
    ),
    choices: ['fresh'],
    targets: true,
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
    syntax: 'hash [date] [skip n,…]',
    example: ':load 9f86d081884c7d659a2feaa0c55ad015 2024-05-01T12:00:00.000Z',
    summary: say(
      'Restart the server on files of your own. Opening them in the Disk view types this line.',
      '用你自己的文件重启服务器。在“磁盘”视图中打开文件时，会自动输入这条指令。',
    ),
    parse: ({ words }) => parseLoad(words),
  },
};
