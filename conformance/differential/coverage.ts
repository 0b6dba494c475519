/** Counts what a run really reached, since a comparison of nothing but errors would also find no difference. */
import { ALL_HANDLERS } from '../../src/engine/commands/all';
import { commandTable } from '../../src/engine/commands/table';
import { DEFAULT_BUILD, type Profile, profileOf } from '../../src/engine/machine/profile';
import type { Limits } from './generators/introspection';
import { GENERATED, GROUP_OF_TYPE, namesIn } from './generators/workload';
import { TYPES, type Type } from './generators/words';
import { detail, type KeyState } from './key-state';

const ENCODINGS: Record<Type, string[]> = {
  string: ['int', 'embstr', 'raw'],
  list: ['quicklist'],
  hash: ['listpack', 'hashtable'],
  set: ['intset', 'hashtable'],
  zset: ['listpack', 'skiplist'],
};

const ON_ANY_KEY = [
  ...'DEL UNLINK EXISTS TOUCH TYPE RENAME RENAMENX COPY MOVE PERSIST TTL PTTL DUMP'.split(' '),
  ...'EXPIRE PEXPIRE EXPIREAT PEXPIREAT EXPIRETIME PEXPIRETIME'.split(' '),
  'OBJECT ENCODING',
  'OBJECT REFCOUNT',
  'OBJECT IDLETIME',
  'MEMORY USAGE',
  'DEBUG OBJECT',
  'DEBUG DIGEST-VALUE',
];

type Event = (name: string, before: KeyState, after: KeyState) => boolean;

/** One long element converts a value too, so only a table past the default count shows that it was crossed. */
function outgrows(kind: string, defaultLimit: number): Event {
  return (name, before, after) =>
    /^(HSET|SADD|ZADD)$/.test(name) && kindOf(before) === kind && (after.table?.elements ?? 0) > defaultLimit;
}

const DEFAULT_LIMIT_EVENTS: Record<string, Event> = {
  'a hash passes 512 fields': outgrows('hash listpack', 512),
  'an intset passes 512 members': outgrows('set intset', 512),
  'a sorted set passes 128 members': outgrows('zset listpack', 128),
};

const EVENTS: Record<string, Event> = {
  'a table is left halfway through a rehash': (_name, _before, after) => after.table?.buckets.length === 2,
  'a table shrinks': (name, before, after) =>
    /^(HDEL|SREM|ZREM)/.test(name) &&
    (after.table?.buckets.at(-1) ?? NaN) < (before.table?.buckets.at(-1) ?? NaN),
  'an insertion splits a list node': (name, before, after) =>
    name === 'LINSERT' && nodesGained(before, after) > 0,
  'an insertion merges list nodes': (name, before, after) =>
    name === 'LINSERT' && nodesGained(before, after) < 0,
  'list nodes are compressed': (_name, _before, after) =>
    after.memory < detail(after, 'ql_uncompressed_size'),
};

/** A ziplist counts for the listpack that took its place. */
function kindOf({ kind }: KeyState): string {
  return kind.replace('ziplist', 'listpack');
}

function nodesGained(before: KeyState, after: KeyState): number {
  return detail(after, 'ql_nodes') - detail(before, 'ql_nodes');
}

function kindsOf(type: Type): string[] {
  return ENCODINGS[type].map((encoding) => `${type} ${encoding}`);
}

export class Coverage {
  readonly counts = new Map<string, number>();
  private readonly events: [string, Event][];

  constructor(limits: Limits) {
    this.events = Object.entries(limits === 'standard' ? { ...EVENTS, ...DEFAULT_LIMIT_EVENTS } : EVENTS);
  }

  /** Records a command that did not answer an error, with its keys as they were before and after. */
  record(name: string, before: KeyState[], after: KeyState[]): void {
    this.count(name);
    for (const kind of new Set(before.map(kindOf))) this.count(`${name} on ${kind}`);
    if (!before[0] || !after[0]) return;
    for (const [event, happened] of this.events) {
      if (happened(name, before[0], after[0])) this.count(event);
    }
  }

  /** Every command, command on an encoding, and event that never happened. */
  missing({ parts }: Profile = profileOf(DEFAULT_BUILD)): string[] {
    const table = commandTable(ALL_HANDLERS);
    const known = new Set((parts.commands?.(table) ?? table).map(({ spec }) => spec.name.toUpperCase()));
    const bare = parts.packedList ? (['list', 'set'] as const) : [];
    const onEach = (names: string[], kinds: string[]): string[] =>
      names.flatMap((name) => kinds.map((kind) => `${name} on ${kind}`));
    const wanted = [
      ...GENERATED,
      ...TYPES.flatMap((type) => onEach(namesIn(GROUP_OF_TYPE[type]), kindsOf(type))),
      ...onEach(ON_ANY_KEY, TYPES.flatMap(kindsOf)),
      ...bare.flatMap((type) =>
        onEach([...namesIn(GROUP_OF_TYPE[type]), ...ON_ANY_KEY], [`${type} listpack`]),
      ),
      ...this.events.map(([event]) => event),
    ];
    return wanted.filter(
      (what) => !this.counts.has(what) && (/^[a-z]/.test(what) || known.has(what.split(' ')[0]!)),
    );
  }

  private count(what: string): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }
}
