/** Lines that were meant for a shell. A plain `redis-cli` call has a console line that does the same. */
import { encodeUtf8 } from '../../engine/data/bytes';
import { asArgument } from '../../engine/data/display';
import type { Localized } from '../api';
import { lineFilter } from './filter';
import { MESSAGES } from './messages';
import { displayLine } from './words';

/** The console that a line was typed into. */
export interface Place {
  port: number;
  db: number;
}

/** An empty `line` means that the call only connects, as the console already has. */
export type Translation = { line: string } | { problem: Localized };

/** About what a shell can pass to a program. */
const MAX_LENGTH = 1_000_000;

const LOCAL_HOSTS = new Set(['127.0.0.1', 'localhost', '::1']);
/** They change how `redis-cli` prints or follows redirects, and nothing that it sends. */
const HARMLESS_FLAGS = new Set(['--raw', '--no-raw', '-c', '-2']);

const SURVEYS = new Set(['--bigkeys', '--memkeys', '--hotkeys']);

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

/** `rest` is what follows `redis-cli`. */
export function translateCli(rest: string, place: Place): Translation {
  const [words, ...filters] = splitPipeline(rest) ?? [];
  const grep = filters[0] && translateGrep(filters[0]);
  if (!words || grep === null || filters.length > 1) return { problem: MESSAGES.needsShell };

  const options: Record<string, string> = {
    '-h': '127.0.0.1',
    '-p': String(place.port),
    '-n': '0',
    '-r': '1',
  };
  let survey: string | null = null;
  while (words[0]?.startsWith('-')) {
    const flag = words.shift()!;
    if (HARMLESS_FLAGS.has(flag)) continue;
    if (SURVEYS.has(flag)) {
      survey = `:${flag.slice(2)}`;
      continue;
    }
    const value = words.shift();
    if (!(flag in options) || !value || (flag !== '-h' && !/^\d+$/.test(value))) {
      return { problem: MESSAGES.cliOption(displayLine(flag)) };
    }
    options[flag] = value;
  }

  const { '-h': host = '', '-p': port, '-n': db, '-r': times } = options;
  if (!LOCAL_HOSTS.has(host.toLowerCase()) || Number(port) !== place.port) {
    const command = words.length > 0 ? displayLine(words.map(typed).join(' ')) : null;
    return { problem: MESSAGES.noSuchNode(displayLine(`${host}:${port}`), place.port, command) };
  }
  const here = Number(db) === place.db;
  if (survey) return { line: [grep, !here && `:db ${db}`, survey].filter(Boolean).join(' ') };
  if (words.length === 0) return { line: here ? '' : `SELECT ${db}` };
  const prefixes = [grep, !here && `:db ${db}`, times !== '1' && times].filter(Boolean);
  return { line: [...prefixes, ...words.map(typed)].join(' ') };
}

/** `rest` is what follows `redis-server`. There is one node, and it is running; only its settings can change. */
export function explainServer(rest: string, place: Place): Localized {
  const groups = (splitPipeline(rest)?.[0] ?? [])
    .join('\0')
    .split(/(?:^|\0)--/)
    .slice(1);
  const settings = groups
    .map((group) => group.split('\0'))
    .map(([name = '', ...values]) => [name, values.join(' ')] as const);
  const another = settings.some(([name, value]) =>
    name === 'port'
      ? value !== String(place.port)
      : /^(replicaof|slaveof|sentinel|cluster-enabled)$/.test(name),
  );
  if (another) return MESSAGES.oneNode(place.port);
  const changes = settings.filter(([name]) => name !== 'port').flat();
  return MESSAGES.serverRuns(
    changes.length > 0 ? displayLine(`CONFIG SET ${changes.map(typed).join(' ')}`) : null,
  );
}
