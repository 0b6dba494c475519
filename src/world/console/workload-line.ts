/** A workload as the words of a `:traffic` line, and back. */
import { formatDuration, parseDuration } from './duration';
import { LIMITS } from '../common/limits';
import type { Localized } from '../common/localized';
import type { Workload } from '../workload/api';
import { TRAFFIC } from './workload-messages';

export const DEFAULT_WORKLOAD: Workload = {
  rate: 1000,
  keys: 10_000,
  access: 'zipf',
  reads: 90,
  size: { least: 100, most: 100 },
  ttl: 0,
  jitter: 0,
  prefix: 'key:',
};

const { traffic: MOST } = LIMITS;

function whole(text: string, least: number, most: number): number | undefined {
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}

function duration(text: string): number | undefined {
  const micros = text === '0' ? 0 : (parseDuration(text) ?? Infinity);
  return micros <= LIMITS.wait ? micros : undefined;
}

/** Each gives undefined for a value that it does not take. */
const READERS: { [Name in keyof Workload]: (text: string) => Workload[Name] | undefined } = {
  rate: (text) => whole(text, 1, MOST.rate),
  keys: (text) => whole(text, 1, MOST.keys),
  access: (text) => (['uniform', 'zipf', 'scan'] as const).find((name) => name === text.toLowerCase()),
  reads: (text) => whole(text.replace(/%$/, ''), 0, 100),
  size(text) {
    const [least, most = least, ...rest] = text.split('-').map((part) => whole(part, 1, MOST.size) ?? NaN);
    return rest.length === 0 && least! <= most! ? { least: least!, most: most! } : undefined;
  },
  ttl: duration,
  jitter: duration,
  prefix: (text) => (/^[\p{L}\p{N}_:.{}/-]{1,40}$/u.test(text) ? text : undefined),
};

export const WORKLOAD_NAMES = Object.keys(READERS) as (keyof Workload)[];

export function parseWorkload(words: readonly string[]): Workload | { problem: Localized } | null {
  const workload = { ...DEFAULT_WORKLOAD };
  for (let at = 0; at < words.length; at += 2) {
    const name = WORKLOAD_NAMES.find((known) => known === words[at]!.toLowerCase());
    if (!name) return null;
    const value = READERS[name](words[at + 1] ?? '');
    if (value === undefined) return { problem: TRAFFIC.badValue(name) };
    Object.assign(workload, { [name]: value });
  }
  return workload.jitter > 0 && workload.ttl === 0 ? { problem: TRAFFIC.jitterAlone } : workload;
}

export function trafficLine({ rate, keys, access, reads, size, ttl, jitter, prefix }: Workload): string {
  const pairs = [
    `rate ${rate} keys ${keys} access ${access} reads ${reads}`,
    size.least === size.most ? `size ${size.least}` : `size ${size.least}-${size.most}`,
    ttl !== 0 && `ttl ${formatDuration(Math.round(ttl))}`,
    jitter !== 0 && `jitter ${formatDuration(Math.round(jitter))}`,
    prefix !== DEFAULT_WORKLOAD.prefix && `prefix ${prefix}`,
  ];
  return [':traffic', ...pairs.filter(Boolean)].join(' ');
}
