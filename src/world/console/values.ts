/** The values that `:` lines have in common. Each reader gives null for what does not fit. */
import { bytes } from '../../engine/data/bytes';
import { LISTENING } from '../../engine/server/config/settings';
import type { Settings } from '../machines/node';
import { groupFlags } from './flags';
import { valueOf, type Word } from './words';

const BYTE_UNITS: Record<string, number> = { '': 1, b: 1, kb: 1024, mb: 1024 * 1024 };
/** Bytes a second. */
const SLOWEST_TRANSFER = 100;

/** No value is longer, and folding a long run of combining marks takes quadratic time. */
const LONGEST_FOLDED = 256;

const folded = ({ text }: Word): string => (text.length > LONGEST_FOLDED ? text : text.normalize('NFKC'));

export const texts = (words: Word[]): string[] => words.map((word) => folded(word).toLowerCase());

export const joined = (words: Word[]): string => words.map(folded).join(' ').trim();

export function parseWhole(text: string | undefined, least: number, most: number): number | null {
  const value = /^\d+$/.test(text ?? '') ? Number(text) : -1;
  return value >= least && value <= most ? value : null;
}

/** Whether there is such a database is the server's to say. */
export function parseDatabase(text = ''): number | null {
  return /^\d{1,9}$/.test(text) ? Number(text) : null;
}

export function parseSwitch(text: string): boolean | null {
  return text === 'on' || text === 'off' ? text === 'on' : null;
}

export function parsePort(text = ''): number | null {
  return /^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535 ? Number(text) : null;
}

/** Ports and names, with spaces or commas between them. */
export function parseTargets(words: string[]): string[] | null {
  const targets = words.flatMap((word) => word.split(/[,、]/)).filter(Boolean);
  return targets.every((target) => /^[\p{L}\d][\p{L}\d_.-]{0,19}$/u.test(target)) ? targets : null;
}

/** In bytes a second. */
export function parseBandwidth(text: string): number | null {
  const [, amount, unit = ''] = /^(\d{1,9})([km]?b)?(?:\/s)?$/.exec(text) ?? [];
  const bytesPerSecond = Number(amount) * BYTE_UNITS[unit]!;
  return bytesPerSecond >= SLOWEST_TRANSFER ? bytesPerSecond : null;
}

/** `name value name value`, with each name at most once. */
export function pairsOf<Name extends string>(
  words: string[],
  names: readonly Name[],
): Partial<Record<Name, string>> | null {
  const pairs: Partial<Record<Name, string>> = {};
  for (let at = 0; at < words.length; at += 2) {
    const name = names.find((each) => each === words[at]);
    if (!name || name in pairs || at + 1 === words.length) return null;
    pairs[name] = words[at + 1];
  }
  return pairs;
}

/** `--name value …`, as `redis-server` takes them. Whether Redis would start on them depends on its version. */
export function parseSettings(words: Word[]): Settings | null {
  const { loose, flags } = groupFlags(words, (word) =>
    word.text.startsWith('--') ? valueOf(word).slice(2) : undefined,
  );
  if (loose.length > 0 || flags.some(({ name, values }) => values.length === 0 || name in LISTENING))
    return null;
  return flags.map(({ name, values }) => [bytes(name), bytes(values.map(valueOf).join(' '))] as const);
}
