/** `OBJECT`, `MEMORY`, `DEBUG`, and the settings that decide encodings. */
import { type Command, type Group, onKey, type Words } from './words';

/** Each limit's default, and values that a few elements are enough to cross. */
const LIMITS: Record<string, { standard: number[]; tiny: number[] }> = {
  'hash-max-listpack-entries': { standard: [512], tiny: [0, 1, 4, 8, 16] },
  'hash-max-listpack-value': { standard: [64], tiny: [0, 3, 8, 20] },
  'set-max-intset-entries': { standard: [512], tiny: [0, 1, 4, 8, 16, 32, 32, 32] },
  'zset-max-listpack-entries': { standard: [128], tiny: [0, 1, 4, 8, 16] },
  'zset-max-listpack-value': { standard: [64], tiny: [0, 3, 8, 20] },
  'list-max-listpack-size': { standard: [-2], tiny: [-6, -5, -1, 0, 1, 2, 3, 4, 4, 5, 8] },
  // Not an encoding limit, and nodes of the default size should be compressed too.
  'list-compress-depth': { standard: [0, 0, 1, 2], tiny: [0, 1, 1, 2, 3] },
};

export type Limits = 'standard' | 'tiny';

function name(w: Words, setting: string): string {
  return w.chance(0.3) ? setting.replace('listpack', 'ziplist') : setting;
}

export function setAllLimits(w: Words, limits: Limits): Command {
  return [
    'CONFIG',
    'SET',
    ...Object.entries(LIMITS).flatMap(([setting, values]) => [setting, `${w.pick(values[limits])}`]),
  ];
}

function configSet(w: Words, limits: Limits): { script: Command[] } {
  const settings = w.times(w.between(1, 2), () => w.pick(Object.keys(LIMITS)));
  const set = (value: (setting: string) => string): Command => [
    'CONFIG',
    'SET',
    ...settings.flatMap((setting) => [name(w, setting), value(setting)]),
  ];
  if (w.chance(0.7)) return { script: [set((setting) => `${w.pick(LIMITS[setting]![limits])}`)] };
  const odd = (): string =>
    w.chance(0.3) ? w.pick(['1kb', '2K', '1mb', '3b', '1gb', '1x', 'kb']) : w.integer(-6, 6);
  return { script: [set(odd), ['CONFIG', 'GET', ...settings], setAllLimits(w, limits)] };
}

function configGet(w: Words): string[] {
  const patterns = [
    'hash-max-*',
    'ZSET-MAX-*',
    '*-max-ziplist-[sv]*',
    'list-*',
    'se?-max-intset-entries',
    'nope',
  ];
  return w.times(w.between(1, 3), () =>
    w.chance(0.7) ? name(w, w.pick(Object.keys(LIMITS))) : w.pick(patterns),
  );
}

/** The counter is 5 for a new key and 6 after one access. Later accesses raise it by chance. */
function frequency(w: Words): { script: Command[] } {
  const key = w.key('string');
  const script = [
    ['OBJECT', 'FREQ', key],
    ['CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lfu', 'lfu-decay-time', '0'],
    ['DEL', key],
    ['SET', key, 'unshared'],
    ...(w.chance(0.5) ? [['GET', key]] : []),
    ['OBJECT', 'FREQ', key],
    ['OBJECT', 'IDLETIME', key],
    ['CONFIG', 'SET', 'maxmemory-policy', 'noeviction', 'lfu-decay-time', '1'],
  ];
  return { script };
}

function populate(w: Words): string[] {
  const count = w.chance(0.9) ? `${w.between(0, 60)}` : w.pick(['-1', 'x']);
  return [
    count,
    ...w.maybe(
      0.6,
      w.pick(['key', 'p', 'a\0b']),
      ...w.maybe(0.6, w.pick(['0', '3', '44', '45', '300', '-1'])),
    ),
  ];
}

export function introspection(limits: Limits): Group {
  return {
    'OBJECT ENCODING': onKey(1.5, undefined),
    'OBJECT REFCOUNT': onKey(1.5, undefined),
    'OBJECT IDLETIME': onKey(1.5, undefined),
    'OBJECT FREQ': [0.1, frequency],
    'MEMORY USAGE': onKey(2, undefined, (w) => w.maybe(0.6, 'SAMPLES', w.count())),
    'CONFIG GET': [0.5, configGet],
    'CONFIG SET': [0.7, (w) => configSet(w, limits)],
    'DEBUG OBJECT': onKey(1.5, undefined),
    'DEBUG DIGEST': [0.05, () => []],
    'DEBUG DIGEST-VALUE': [2, (w) => w.keys()],
    'DEBUG POPULATE': [0.15, populate],
    'DEBUG HTSTATS': [0.3, (w) => [w.database()]],
  };
}
