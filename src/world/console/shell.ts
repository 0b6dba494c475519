/** Lines that were meant for a shell. A plain `redis-cli` call has a console line that does the same. */
import { encodeUtf8 } from '../../engine/data/bytes';
import { asArgument } from '../../engine/data/display';
import type { Localized } from '../api';
import { lineFilter } from './filter';
import { groupFlags } from './flags';
import { EXPLAINED } from './tidy-messages';
import { displayLine } from './words';

/** The console that a line was typed into. */
export interface Place {
  port: number;
  db: number;
  /** Of all the nodes, if there are others. */
  ports?: readonly number[];
}

/** An empty `line` means that the call only connects, as the console already has. */
export type Translation = { line: string } | { problem: Localized };

/** About what a shell can pass to a program. */
const MAX_LENGTH = 1_000_000;

export const LOCAL_HOSTS = new Set(['127.0.0.1', 'localhost', '::1']);
/** They change how `redis-cli` prints or follows redirects, and nothing that it sends. */
const HARMLESS_FLAGS = new Set(['--raw', '--no-raw', '-c', '-2']);

/** A line that starts a node says these in its own way, or has no use for them. */
const ABOUT_THE_PROCESS = new Set(['port', 'daemonize', 'cluster-enabled']);

const SURVEYS = new Set(['--bigkeys', '--memkeys', '--hotkeys', '--scan']);
/** The options of `--scan`, with `SCAN`'s words for them. */
const SCAN_OPTIONS = new Map([
  ['--pattern', 'MATCH'],
  ['--count', 'COUNT'],
]);

/** The name of the Redis program that a line starts, with or without `sudo`, a folder or `.exe`. */
export function programOf(line: string): { name: string; rest: string } | null {
  const match = /^(?:sudo +)?(?:[\w.~:/\\-]{0,200}[/\\])?(redis-[a-z-]+)(?:\.exe)?(?=\s|$)/i.exec(line);
  return match && { name: match[1]!.toLowerCase(), rest: line.slice(match[0].length).trimStart() };
}

/** The words of each command of a pipeline, by a POSIX shell's quoting. Null if it takes a real shell. */
function splitPipeline(text: string): string[][] | null {
  if (text.length > MAX_LENGTH) return null;
  const piece =
    /([ \t]+)|(\|)|'([^']*)'|"((?:[^"\\`$]|\\.|\$(?![\w{(@*#?$!-]))*)"|\\(.)|([^ \t|'"\\`$;&<>()]+)/y;
  const stages: string[][] = [[]];
  let inWord = false;
  while (piece.lastIndex < text.length) {
    if (!inWord && text[piece.lastIndex] === '#') break;
    const [, space, pipe, single, double, escaped, bare] = piece.exec(text) ?? [];
    const part = single ?? double?.replace(/\\(["\\`$])/g, '$1') ?? escaped ?? bare;
    const words = stages.at(-1)!;
    if (pipe) stages.push([]);
    else if (part !== undefined) words.push((inWord ? words.pop()! : '') + part);
    else if (!space) return null;
    inWord = part !== undefined;
  }
  return stages;
}

const typed = (word: string): string => asArgument(encodeUtf8(word));

/** The `:grep` prefix that does what this stage of a pipeline does, if there is one. */
function translateGrep([program, ...words]: string[]): string | null {
  const flags = words.filter((word) => word.startsWith('-')).join('');
  const [written, ...files] = words.filter((word) => !word.startsWith('-'));
  if ((program !== 'grep' && program !== 'egrep') || !written || files.length > 0 || /[^-ivE]/.test(flags))
    return null;
  // Plain grep writes "or" as `\|`, and takes a bare bar for text.
  const extended = program === 'egrep' || flags.includes('E');
  if (!extended && /(?<!\\)\|/.test(written)) return null;
  const pattern = extended ? written : written.replaceAll('\\|', '|');
  const kept = ['i', 'v'].filter((flag) => flags.includes(flag)).map((flag) => `-${flag}`);
  return lineFilter(pattern, flags) && [':grep', ...kept, typed(pattern)].join(' ');
}

/** The tools read their own arguments, wherever those stand. */
function translateTool(rest: string): Translation | null {
  if (/<[\w -]{1,40}>/.test(rest)) return { problem: EXPLAINED.placeholders };
  const background = /\s&\s*$/.test(rest);
  const [words, ...filters] = splitPipeline(background ? rest.trimEnd().slice(0, -1) : rest) ?? [];
  const at = words?.indexOf('--cluster') ?? -1;
  if (!words || at < 0 || filters.length > 0) return null;
  const ordered = [...words.slice(at + 1), ...words.slice(0, at)].map(typed);
  return { line: [':cluster', ...ordered, ...(background ? ['&'] : [])].join(' ') };
}

/** `rest` is what follows `redis-cli`. */
export function translateCli(rest: string, place: Place): Translation {
  const tool = /(?:^|\s)--cluster\s/.test(rest) && translateTool(rest);
  if (tool) return tool;
  const [words, ...filters] = splitPipeline(rest) ?? [];
  const follows = words?.includes('-c');
  const grep = filters[0] && translateGrep(filters[0]);
  if (!words || grep === null || filters.length > 1) return { problem: EXPLAINED.needsShell };

  const options: Record<string, string> = {
    '-h': '127.0.0.1',
    '-p': String(place.port),
    '-n': '0',
    '-r': '1',
  };
  let survey: string | null = null;
  const scanOptions: string[] = [];
  const scans = words.includes('--scan');
  while (words[0]?.startsWith('-')) {
    const flag = words.shift()!;
    if (HARMLESS_FLAGS.has(flag)) continue;
    if (SURVEYS.has(flag)) {
      survey = `:${flag.slice(2)}`;
      continue;
    }
    const value = words.shift();
    if (scans && SCAN_OPTIONS.has(flag) && value !== undefined) {
      scanOptions.push(SCAN_OPTIONS.get(flag)!, typed(value));
      continue;
    }
    if (!(flag in options) || !value || (flag !== '-h' && !/^\d+$/.test(value))) {
      return { problem: EXPLAINED.cliOption(displayLine(flag)) };
    }
    options[flag] = value;
  }

  const { '-h': host = '', '-p': port, '-n': db, '-r': times } = options;
  const ports = place.ports ?? [place.port];
  if (!LOCAL_HOSTS.has(host.toLowerCase()) || !ports.includes(Number(port))) {
    const command = words.length > 0 ? displayLine(words.map(typed).join(' ')) : null;
    return { problem: EXPLAINED.noSuchNode(displayLine(`${host}:${port}`), ports, command) };
  }
  const elsewhere = Number(port) !== place.port;
  const otherDb = Number(db) !== (elsewhere ? 0 : place.db);
  if (!survey && words.length === 0) {
    if (elsewhere) return { line: `:connect ${port}${otherDb ? ` ${db}` : ''}` };
    return { line: otherDb ? `SELECT ${db}` : '' };
  }
  const prefixes = [grep, elsewhere && `:on ${follows ? '-c ' : ''}${port}`, otherDb && `:db ${db}`];
  const command = survey ? [survey, ...scanOptions] : [times !== '1' && times, ...words.map(typed)];
  return { line: [...prefixes, ...command].filter(Boolean).join(' ') };
}

/** `rest` is what follows `redis-server`. On a free port it starts a node; a running one's settings can be changed. */
export function translateServer(rest: string, place: Place): Translation {
  const words = splitPipeline(rest.replace(/\s&\s*$/, ''))?.[0] ?? [];
  const { flags } = groupFlags(words, (word) => (word.startsWith('--') ? word.slice(2) : undefined));
  const settings = flags.map(({ name, values }) => [name, values.join(' ')] as const);
  const valueOf = (wanted: string): string | undefined => settings.findLast(([name]) => name === wanted)?.[1];
  const changes = settings.filter(([name]) => !ABOUT_THE_PROCESS.has(name));
  const port = Number(valueOf('port') ?? place.port);
  if (valueOf('sentinel') !== undefined) return { problem: EXPLAINED.pasteSentinelConf };
  if ((place.ports ?? [place.port]).includes(port)) {
    const command = `${port === place.port ? '' : `:on ${port} `}CONFIG SET ${changes.flat().map(typed).join(' ')}`;
    const another = ['replicaof', 'slaveof', 'cluster-enabled'].some((name) => valueOf(name) !== undefined);
    if (another) return { problem: EXPLAINED.portInUse(port) };
    return { problem: EXPLAINED.serverRuns(changes.length > 0 ? displayLine(command) : null) };
  }
  if (!Number.isInteger(port) || !words[0]!.startsWith('--')) return { problem: EXPLAINED.needsShell };
  const what = valueOf('cluster-enabled')?.toLowerCase() === 'yes' ? 'cluster' : 'node';
  const options = changes.map(([name, value]) => `${typed(`--${name}`)} ${typed(value)}`);
  return { line: [':add', what, port, ...options].join(' ') };
}
