/** The settings whose values have a grammar of their own. */
import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { parseDouble } from '../../data/double';
import { parseInt64 } from '../../data/integer';
import { type Normalize, Refusal, notAmong, parseMemory } from './kinds';

function split(given: string): Bytes[] {
  return given === '' ? [] : given.split(' ').map(bytes);
}

/** As loose as C's `strtol`: a sign and leading zeros pass, and nothing at all is 0. Otherwise `NaN`. */
function looseInteger(word: string): number {
  return /^(\s*[+-]?\d+)?$/.test(word) ? Number(word) : NaN;
}

export function plainName(setting: string, kind: 'filename' | 'dirname'): Normalize {
  return (given) => {
    if (given === '' && setting !== 'dbfilename') return new Refusal(`${setting} can't be empty`);
    return /[/\\]/.test(given) ? new Refusal(`${setting} can't be a path, just a ${kind}`) : given;
  };
}

export const savePoints: Normalize = (given) => {
  const numbers = split(given).map(looseInteger);
  const valid = numbers.length % 2 === 0 && numbers.every((n, at) => n >= (at % 2 === 0 ? 1 : 0));
  return valid ? numbers.join(' ') : new Refusal('Invalid save parameters');
};

/** `host port`, or `no one`. */
export const masterAddress: Normalize = (given) => {
  const [host, port, extra] = split(given);
  if (given === '' || foldCase(given) === 'no one') return '';
  if (port === undefined || extra !== undefined) return new Refusal('wrong number of arguments');
  const number = looseInteger(port);
  return number >= 0 && number <= 65535 ? `${host} ${number}` : new Refusal('Invalid master port');
};

/** Four words for each class of client. Classes that go unnamed keep their limits. */
export const bufferLimits: Normalize = (given, present) => {
  const refuse = (what: string): Refusal => new Refusal(`${what} in buffer limit configuration.`);
  const words = split(given);
  if (words.length % 4 !== 0) return refuse('Wrong number of arguments');
  const limits = present.split(' ');
  for (let at = 0; at < words.length; at += 4) {
    const name = foldCase(words[at]!).replace('replica', 'slave');
    const place = ['normal', 'slave', 'pubsub'].indexOf(name);
    if (place < 0) return refuse('Invalid client class specified');
    const hard = parseMemory(words[at + 1]!);
    const soft = parseMemory(words[at + 2]!);
    const seconds = looseInteger(words[at + 3]!);
    if (hard === null || soft === null || !(seconds >= 0)) {
      return refuse('Error in hard, soft or soft_seconds setting');
    }
    limits.splice(place * 4 + 1, 3, ...[hard, soft, seconds].map(String));
  }
  return limits.join(' ');
};

type BufferLimit = Record<'hard' | 'soft' | 'seconds', number>;

export function decodeBufferLimits(text: string): Record<'normal' | 'replica' | 'pubsub', BufferLimit> {
  const words = text.split(' ').map(Number);
  const at = (place: number): BufferLimit => ({
    hard: words[place]!,
    soft: words[place + 1]!,
    seconds: words[place + 2]!,
  });
  return { normal: at(1), replica: at(5), pubsub: at(9) };
}

export const memoryOrPercent: Normalize = (given) => {
  const percent = given.endsWith('%') ? parseInt64(bytes(given.slice(0, -1))) : null;
  const value = percent !== null && percent >= 0 ? -BigInt(percent) : parseMemory(given);
  if (value === null) return new Refusal('argument must be a memory or percent value');
  // Redis keeps a percentage as a negative size.
  const size = BigInt.asIntN(64, value);
  if (size < -100) return new Refusal('percentage argument must be less or equal to 100');
  return size < 0 ? `${-size}%` : String(size);
};

export const oomScoreMode: Normalize = (given) => {
  const modes = ['no', 'yes', 'relative', 'absolute'];
  return modes.includes(foldCase(given)) ? foldCase(given).replace('relative', 'yes') : notAmong(modes);
};

export const oomScores: Normalize = (given) => {
  const scores = split(given).map(looseInteger);
  if (scores.length !== 3) return new Refusal('wrong number of arguments');
  if (scores.every((score) => Math.abs(score) <= 2000)) return scores.join(' ');
  return new Refusal('Invalid oom-score-adj-values, elements must be between -2000 and 2000.');
};

export const shutdownOptions: Normalize = (given) => {
  const options = ['default', 'save', 'nosave', 'now', 'force'];
  const words = foldCase(given).split(' ');
  if (!words.every((word) => options.includes(word))) return notAmong(options);
  if (words.includes('save') && words.includes('nosave')) {
    return new Refusal("shutdown options SAVE and NOSAVE can't be used simultaneously");
  }
  return options.filter((option) => option !== 'default' && words.includes(option)).join(' ') || 'default';
};

const ALL_CLASSES = 'g$lshzxetd';

export function spellOutClasses(text: string): string {
  return text.replace('A', ALL_CLASSES);
}

export const eventClasses: Normalize = (given) => {
  if (/[^Ag$lshzxeKEtmdn]/.test(given))
    return new Refusal("Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
  const chosen = spellOutClasses(given);
  const letters = `${ALL_CLASSES}nKEm`.split('').filter((letter) => chosen.includes(letter));
  return letters.join('').replace(/^g\$lshzxetd/, 'A');
};

export const percentiles: Normalize = (given) => {
  const name = 'latency-tracking-info-percentiles';
  const values = split(given).map(parseDouble);
  for (const value of values) {
    if (value === null) return new Refusal(`Invalid ${name} parameters`);
    if (value < 0 || value > 100) return new Refusal(`${name} parameters should sit between [0.0,100.0]`);
  }
  return values.join(' ');
};

export const addresses: Normalize = (given) =>
  split(given).length > 16 ? new Refusal('Too many bind addresses specified.') : given;

export const hostname: Normalize = (given) => {
  if (given.length >= 256) return new Refusal('Hostnames must be less than 256 characters');
  if (/^[a-zA-Z0-9.-]*$/.test(given)) return given;
  return new Refusal('Hostnames may only contain alphanumeric characters, hyphens or dots');
};

export const titleTemplate: Normalize = (given) => {
  const known = /\{\{|\{(title|listen-addr|server-mode|config-file|port|tls-port|unixsocket)\}/g;
  if (/[^ ]/.test(given) && !given.replace(known, '').includes('{')) return given;
  return new Refusal('template format is invalid or contains unknown variables');
};
