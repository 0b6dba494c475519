import { type Group, onKey, type Words } from './words';

/** Lists are limited by bytes, so it takes long elements to fill, split and merge nodes of 8 KB. */
function element(w: Words, key: string): string {
  if (key.includes(':int') || w.chance(0.5)) return w.fresh(key);
  return w.remember(key, w.text(w.chance(0.003) ? 70_000 : w.between(10, w.scale * w.pick([1, 1, 6]))));
}

function elements(w: Words, key: string): string[] {
  return w.chance(0.1) ? w.additions(key) : w.times(w.between(1, 5), () => element(w, key));
}

function end(w: Words): string {
  return w.pick(['LEFT', 'RIGHT']);
}

/** Leaves full nodes among nearly empty ones and inserts into them: a split then has neighbours to merge with. */
function insertAmongGaps(w: Words): { script: string[][] } {
  const key = w.key('list');
  const length = w.between(w.scale, 4 * w.scale);
  const filler = w.text(length);
  const kept: string[] = [];
  const keep = (): string => {
    kept.push(w.remember(key, `${kept.length}${w.text(length)}`));
    return kept.at(-1)!;
  };
  const stretches = w.times(w.between(3, 7), (index) =>
    w.times(w.between(4, 14), () => (index % 2 === 1 || w.chance(0.2) ? keep() : filler)),
  );
  const insertions = w.times(6, () => ['LINSERT', key, w.pick(['BEFORE', 'AFTER']), w.pick(kept), keep()]);
  return {
    script: [['DEL', key], ['RPUSH', key, ...stretches.flat()], ['LREM', key, '0', filler], ...insertions],
  };
}

export const lists: Group = {
  LPUSH: onKey(4, 'list', elements),
  RPUSH: onKey(4, 'list', elements),
  LPUSHX: onKey(1, 'list', elements),
  RPUSHX: onKey(1, 'list', elements),
  LPOP: onKey(2, 'list', (w) => w.maybe(0.5, w.count())),
  RPOP: onKey(2, 'list', (w) => w.maybe(0.5, w.count())),
  LMPOP: [1.5, (w) => [...w.counted(w.keys('list')), end(w), ...w.maybe(0.5, 'COUNT', w.count())]],
  LLEN: onKey(1, 'list'),
  LINDEX: onKey(2, 'list', (w) => [w.index()]),
  LRANGE: onKey(2, 'list', (w) => [w.index(), w.index()]),
  LSET: onKey(3, 'list', (w, key) => [w.index(), element(w, key)]),
  LINSERT: onKey(9, 'list', (w, key) => [w.pick(['BEFORE', 'AFTER']), w.member(key), element(w, key)]),
  'LINSERT, among gaps': [0.5, insertAmongGaps],
  LREM: onKey(3, 'list', (w, key) => [w.integer(-2, 2), w.member(key)]),
  LTRIM: onKey(1.5, 'list', (w) =>
    w.chance(0.8) ? [w.integer(0, 5), w.integer(-5, -1)] : [w.index(), w.index()],
  ),
  LPOS: onKey(2, 'list', (w, key) => [
    w.member(key),
    ...w.shuffled(
      w.maybe(0.5, 'RANK', w.chance(0.04) ? '-9223372036854775808' : w.integer(-3, 3)),
      w.maybe(0.5, 'COUNT', w.count()),
      w.maybe(0.3, 'MAXLEN', w.count()),
    ),
  ]),
  LMOVE: onKey(2, 'list', (w) => [w.key('list'), end(w), end(w)]),
  RPOPLPUSH: onKey(1, 'list', (w) => [w.key('list')]),
};
