/** The commands about fields' deadlines. As with keys, a deadline is far off, past or invalid, so timing never decides. */
import { type Generator, type Group, onKey, type Words } from './words';

const SCALES = ['EX', 'PX', 'EXAT', 'PXAT'] as const;

/** Redis's latest deadline, and the first that it refuses. */
const EDGES = { EXAT: ['70368744177', '70368744178'], PXAT: ['70368744177663', '70368744177664'] };

function time(w: Words, scale: (typeof SCALES)[number]): string {
  if (scale === 'EX' || scale === 'PX' || w.chance(0.6)) return w.expiry(scale);
  if (w.chance(0.1)) return w.pick(EDGES[scale]);
  // Spread over a minute, so that an index has several parts.
  const millis = 4_102_444_800_000 + w.between(0, 60_000);
  return `${scale === 'PXAT' ? millis : Math.floor(millis / 1000)}`;
}

function lifetime(w: Words, other: string): string[] {
  const scale = w.pick(SCALES);
  return w.chance(0.2) ? [other] : w.maybe(0.85, scale, time(w, scale));
}

function listed(w: Words, fields: string[], words = fields): string[] {
  return ['FIELDS', w.counted(fields)[0]!, ...words];
}

/** Valkey takes options only before the fields. */
function arranged(w: Words, options: string[][], list: string[]): string[] {
  return w.chance(0.9) ? [...w.shuffled(...options), ...list] : w.shuffled(...options, list);
}

function setter(weight: number, scale: (typeof SCALES)[number]): Generator {
  return onKey(weight, 'hash', (w, key) => {
    const conditions = w.times(w.pick([0, 0, 0, 1, 1, 2]), () => [w.pick(['NX', 'XX', 'GT', 'LT'])]);
    return [time(w, scale), ...arranged(w, conditions, listed(w, w.removals(key)))];
  });
}

const onFields = (weight: number): Generator => onKey(weight, 'hash', (w, key) => listed(w, w.removals(key)));

export const hashFields: Group = {
  HEXPIRE: setter(1, 'EX'),
  HPEXPIRE: setter(1, 'PX'),
  HEXPIREAT: setter(1.5, 'EXAT'),
  HPEXPIREAT: setter(3, 'PXAT'),
  HTTL: onFields(0.5),
  HPTTL: onFields(0.5),
  HEXPIRETIME: onFields(1),
  HPEXPIRETIME: onFields(1.5),
  HPERSIST: onFields(1.5),
  HGETDEL: onFields(1.5),
  HGETEX: onKey(2, 'hash', (w, key) => arranged(w, [lifetime(w, 'PERSIST')], listed(w, w.removals(key)))),
  HSETEX: onKey(4, 'hash', (w, key) => {
    // Redis 8.6.3 fails an assertion if a table's first deadline is for a field that comes twice.
    const fields = [...new Set(w.additions(key))];
    const pairs = fields.flatMap((field) => [field, w.valueFor(key)]);
    const conditions = [
      w.maybe(0.25, w.pick(['FNX', 'FXX'])),
      w.maybe(0.08, w.pick(['NX', 'XX', 'PERSIST'])),
    ];
    return arranged(w, [lifetime(w, 'KEEPTTL'), ...conditions], listed(w, fields, pairs));
  }),
};
