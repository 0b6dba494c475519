/** What can be learnt about a key's insides from outside, and how much of it two real servers share. */
import { type Answer, type Both, requireEqual, requireThat, type Send, textOf } from './pair';

export interface KeyState {
  /** Type and encoding, as in `hash listpack`, or `none`. */
  readonly kind: string;
  readonly deadline: string;
  readonly memory: number;
  /** `DEBUG OBJECT`, less the address and the clock. */
  readonly details: string;
  readonly table: Table | undefined;
}

interface Table {
  /** One size, or two during a rehash. `NaN` for an empty table, whose size Redis does not report. */
  readonly buckets: number[];
  readonly elements: number;
  /** What its buckets take. */
  readonly bytes: number;
  /** Its buckets are Valkey's. */
  readonly wide: boolean;
}

export async function probe(send: Send, key: string): Promise<KeyState> {
  // `TYPE` goes first: it reclaims a key whose deadline has passed, which the others would still see.
  const [type, encoding, deadline, memory, details, table] = await Promise.all([
    send(['TYPE', key]),
    send(['OBJECT', 'ENCODING', key]),
    send(['PEXPIRETIME', key]),
    send(['MEMORY', 'USAGE', key, 'SAMPLES', '0']),
    send(['DEBUG', 'OBJECT', key]),
    send(['DEBUG', 'HTSTATS-KEY', key]),
  ]);
  return {
    kind: `${textOf(type.reply)} ${textOf(encoding.reply)}`.trim(),
    deadline: textOf(deadline.reply),
    memory: Number(textOf(memory.reply)),
    details: stableDetails(details),
    table: table.reply.type === 'bulk' ? parseTable(table.reply.text) : undefined,
  };
}

export function stableDetails({ raw }: Answer): string {
  return raw
    .replace(/at:0x[0-9a-f]+ /, '')
    .replace(/ lru:\d+ lru_seconds_idle:\d+| lfu_access_time_minutes:\d+/, '');
}

function parseTable(stats: string): Table {
  const tables = stats.split('Hash table').slice(1);
  const buckets = tables.map((table) => Number(/table size: (\d+)/.exec(table)?.[1]));
  const total = (pattern: RegExp): number => sum(Array.from(stats.matchAll(pattern), ([, n]) => Number(n)));
  // Valkey's size is in entries, of which seven fit in a bucket. How many child buckets it has depends on its seed.
  const wide = 64 * total(/(?:top-level|child) buckets: (\d+)/g);
  return {
    buckets,
    wide: wide > 0,
    elements: total(/number of (?:elements|entries): (\d+)/g),
    bytes: Number.isNaN(sum(buckets)) ? NaN : wide || 8 * sum(buckets),
  };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** A numeric field of `DEBUG OBJECT`, or `NaN`. */
export function detail(state: KeyState, field: string): number {
  return Number(new RegExp(`${field}:(\\d+)`).exec(state.details)?.[1]);
}

export function compareStates(key: string, [expected, actual]: Both<KeyState>): void {
  requireEqual(`Type and encoding of ${key}`, expected.kind, actual.kind);
  requireEqual(`PEXPIRETIME ${key}`, expected.deadline, actual.deadline);
  requireEqual(`DEBUG OBJECT ${key}`, expected.details, actual.details);
  requireEqual(`Elements in the table of ${key}`, `${expected.table?.elements}`, `${actual.table?.elements}`);

  // How far a rehash has come depends on the hash seed, so each server's buckets are taken off its figure.
  const [wanted, got] = [expected, actual].map(
    ({ memory, table }) => memory - (table?.bytes ?? 0),
  ) as Both<number>;
  if (Number.isNaN(wanted + got)) return;
  // More than 127 fields with nearly one deadline are in a second table, whose child buckets nothing reports.
  const { wide = false, elements = 0 } = expected.table ?? {};
  const mayHaveSecond = wide && expected.kind === 'hash hashtable' && elements > 127;
  if (mayHaveSecond && (wanted - got) % 64 === 0 && Math.abs(wanted - got) <= 64 * Math.sqrt(elements))
    return;
  if (expected.kind !== 'zset skiplist') {
    // Redis truncates a floating-point sum, and other buckets can leave that one byte short of a multiple of 8.
    const unit = String(expected.table?.buckets) === String(actual.table?.buckets) ? 1 : 8;
    const rounded = (bytes: number): string => `${Math.ceil(bytes / unit) * unit}`;
    return requireEqual(`MEMORY USAGE ${key}, less buckets`, rounded(wanted), rounded(got));
  }
  // Node heights are random. A level takes 16 bytes; this allows more than eight standard deviations.
  const tolerance = 16 * (8 * Math.sqrt(expected.table!.elements) + 12);
  requireThat(
    Math.abs(wanted - got) <= tolerance,
    `MEMORY USAGE ${key}, less buckets: ${got}, far from ${wanted}`,
  );
}

/**
 * No resize starts during a rehash, whose length depends on the hash seed. So sizes must agree only after
 * a command that began with equal, settled tables and did not remove enough to shrink one twice. A table that
 * began overfull can be due to grow again before its rehash ends, and then real servers differ too.
 */
export function compareTableSizes(
  key: string,
  before: Both<KeyState>[],
  [expected, actual]: Both<KeyState>,
): void {
  const decided = before.every(([{ table: one }, { table: other }]) => {
    if (!one || !other) return true;
    const settled = one.buckets.length === 1 && other.buckets.length === 1;
    return (
      settled &&
      one.elements <= one.buckets[0]! &&
      one.buckets[0] === other.buckets[0] &&
      (expected.table?.elements ?? 0) * 64 >= one.buckets[0]!
    );
  });
  const [wanted, got] = [expected, actual].map(({ table }) => table?.buckets.at(-1) ?? NaN) as Both<number>;
  if (decided && !Number.isNaN(wanted + got)) requireEqual(`Table size of ${key}`, `${wanted}`, `${got}`);
}
