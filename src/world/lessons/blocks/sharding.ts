/** Three ways to deal keys out to servers, tried on the same keys. */
import { keySlot, SLOTS } from '../../../engine/cluster/key-slot';
import { type Bytes, bytes } from '../../../engine/data/bytes';
import type { Machine } from '../../../engine/machine/machine';
import { type Localized, say } from '../../common/localized';
import type { Chart } from '../api';

const KEYS = Array.from({ length: 10_000 }, (_, n) => bytes(`user:${n}`));
const SERVERS = [2, 3, 4, 5, 6, 7, 8, 9];
/** As in ketama, which Memcached's clients use. */
const RING_POINTS = 160;

/** The server of each key, when there are so many. */
type Scheme = (servers: number) => number[];
type Hash = (key: Bytes) => number;

function modulo(hash: Hash): Scheme {
  const hashes = KEYS.map(hash);
  return (servers) => hashes.map((value) => value % servers);
}

/** A key belongs to the first point at or after its hash, going round. */
function ring(hash: Hash, each: number): Scheme {
  const keys = KEYS.map((key, index) => ({ at: hash(key), index })).sort((a, b) => a.at - b.at);
  return (servers) => {
    const points = Array.from({ length: servers * each }, (_, n) => {
      const server = Math.floor(n / each);
      return { at: hash(bytes(`server-${server}#${n % each}`)), server };
    }).sort((a, b) => a.at - b.at);
    const owners = KEYS.map(() => 0);
    let next = 0;
    for (const { at, index } of keys) {
      while (next < points.length && points[next]!.at < at) next++;
      owners[index] = points[next % points.length]!.server;
    }
    return owners;
  };
}

/** Servers join one at a time, and each takes from the others what they have above an even share. */
function slots(): Scheme {
  const slotOfKey = KEYS.map((key) => keySlot(key));
  return (servers) => {
    const held = [Array.from({ length: SLOTS }, (_, slot) => slot)];
    while (held.length < servers) {
      const share = Math.ceil(SLOTS / (held.length + 1));
      held.push(held.flatMap((own) => own.splice(0, own.length - share)));
    }
    const table = new Uint8Array(SLOTS);
    for (const [server, own] of held.entries()) for (const slot of own) table[slot] = server;
    return slotOfKey.map((slot) => table[slot]!);
  };
}

function* compare(
  schemes: [Localized, Scheme][],
  measure: (scheme: Scheme, servers: number) => number,
): Generator<void, Chart['series']> {
  const series: Chart['series'] = [];
  for (const [label, scheme] of schemes) {
    series.push({ label, points: SERVERS.map((servers) => [servers, measure(scheme, servers)]) });
    yield;
  }
  return series;
}

const SLOT_LABEL = say('Slots', '哈希槽');
const RING_LABEL = say(`Ring, ${RING_POINTS} points`, `哈希环，${RING_POINTS} 个点`);

export function* movedKeys(newMachine: () => Machine): Generator<void, Chart> {
  const machine = newMachine();
  const hash: Hash = (key) => machine.hash(key);
  const schemes: [Localized, Scheme][] = [
    [say('Modulo', '取模'), modulo(hash)],
    [RING_LABEL, ring(hash, RING_POINTS)],
    [SLOT_LABEL, slots()],
  ];
  return {
    x: { label: say('Servers, before one is added', '加一台之前的服务器数'), scale: 'linear' },
    y: { label: say('Keys that move (%)', '迁移的键（%）'), scale: 'linear' },
    series: yield* compare(schemes, (scheme, servers) => {
      const after = scheme(servers + 1);
      return (100 * scheme(servers).filter((owner, key) => owner !== after[key]).length) / KEYS.length;
    }),
  };
}

export function* fullestServer(newMachine: () => Machine): Generator<void, Chart> {
  const machine = newMachine();
  const hash: Hash = (key) => machine.hash(key);
  const schemes: [Localized, Scheme][] = [
    [say('Ring, 1 point', '哈希环，1 个点'), ring(hash, 1)],
    [RING_LABEL, ring(hash, RING_POINTS)],
    [SLOT_LABEL, slots()],
  ];
  return {
    x: { label: say('Servers', '服务器数'), scale: 'linear' },
    y: { label: say('Fullest (% of an even share)', '最满的一台（平均值的 %）'), scale: 'linear' },
    series: yield* compare(schemes, (scheme, servers) => {
      const counts = new Uint32Array(servers);
      for (const owner of scheme(servers)) counts[owner]!++;
      return (100 * servers * Math.max(...counts)) / KEYS.length;
    }),
  };
}
