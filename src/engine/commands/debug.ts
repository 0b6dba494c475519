import { bytes } from '../data/bytes';
import { twoDecimals } from '../data/decimal';
import { parseRangeDouble } from '../data/double';
import { HEAP_BASE } from '../machine/heap';
import { serialize } from '../persistence/formats/rdb-value';
import { exit } from '../persistence/waits';
import type { Call, Handler, Handlers, Suspension } from '../server/call';
import { parseMemory } from '../server/config/kinds';
import { datasetDigest, valueDigest } from '../server/digest';
import { MAX_STRING, beyondLimit, notModelled, stringLimitError } from '../server/limits';
import { requireRoom } from '../server/room';
import { BUCKET_BYTES, ENTRY_BYTES } from '../structures/dict';
import { statsOf } from '../structures/dict-stats';
import type { KeyTable } from '../structures/key-table';
import { PLAIN_NODE_BYTES } from '../structures/plain-item';
import { QuicklistStore } from '../values/list';
import { EMBSTR_OVERHEAD } from '../values/string';
import type { AnyValue } from '../values/types';
import { OBJECT_BYTES } from '../values/value';
import { NO_SUCH_KEY, cString, error, long, nonNegative, wordOf, wrongSubcommand } from './arguments';
import { listBuckets, tuneReplyBuffers } from './debug-clients';
import { replyWithSample } from './debug-protocol';
import { replyWithHelp } from './help';
import { referenceCount } from './object';
import { loadAof, reload } from './persistence/reload';
import { changeReplicationId, replicate } from './replication/debug';
import { titleOf } from '../machine/profile';

/** Keys between the pauses of `DEBUG POPULATE`, at which it can report progress or be stopped. */
const POPULATE_SLICE = 5000;
const MAX_SLEEP_SECONDS = 86_400;

function quicklistDetails(value: AnyValue, packed: string, fast: boolean): string {
  if (value.type !== 'list' || !(value.store instanceof QuicklistStore)) return '';
  const list = value.store.items;
  const size = [...list.nodes()].reduce((sum, node) => sum + node.size, 0);
  return (
    ` ql_nodes:${list.nodeCount} ql_avg_node:${twoDecimals(list.count / list.nodeCount)}` +
    ` ql_${packed}_max:${list.fill} ql_compressed:${Number(list.depth > 0)}` +
    (fast ? '' : ` ql_uncompressed_size:${size}`)
  );
}

function describe({ args, db, reply, server }: Call): void {
  const value = db.keys.find(args[2]!)?.value;
  if (!value) throw NO_SUCH_KEY;
  const { config, machine, recency } = server;
  const { parts, traits } = machine.profile;
  const fast = args[3] !== undefined && wordOf(args[3]) === 'fast';
  const saved = fast
    ? ''
    : ` serializedlength:${serialize(value, config.values.rdbcompression, machine).length - (parts.unmeasuredBytes?.(value) ?? 0)}`;
  const use =
    traits.describesFrequency && recency.countsFrequency
      ? `lfu_freq:${recency.frequency(value)} lfu_access_time_minutes:${value.lru >> 8}`
      : `lru:${value.lru} lru_seconds_idle:${recency.idleSeconds(value)}`;
  reply.status(
    `Value at:0x${(HEAP_BASE + value.address).toString(16)} refcount:${referenceCount(value)} ` +
      `encoding:${value.encoding}${saved} ${use}${quicklistDetails(value, traits.packed, fast)}`,
  );
}

function* populate({ args, db, reply, server }: Call): Suspension {
  const { heap } = server.machine;
  const count = nonNegative(args[2]!);
  const prefix = args[3] === undefined ? 'key' : cString(args[3]);
  const size = args[4] === undefined ? 0 : nonNegative(args[4]);
  const leastPerKey = BUCKET_BYTES + ENTRY_BYTES + prefix.length + 8 + EMBSTR_OVERHEAD + (size || 12);
  if (size > MAX_STRING) throw stringLimitError();
  // The keys that are there already may be the same ones.
  requireRoom(server, Math.max(0, count - db.keys.size) * leastPerKey);

  db.keys.resize(count);
  for (let n = 0; n < count; n++) {
    // Redis builds the name in a buffer of 128 bytes.
    const key = bytes(`${prefix}:${n}`.slice(0, 127));
    if (!db.lookupForWrite(key)) {
      requireRoom(server, heap.classOf(leastPerKey));
      const text = `value:${n}`;
      db.add(key, server.strings.plain(bytes(size > 0 ? text.slice(0, size).padEnd(size, '\0') : text)));
      server.events.modified(db.id, key);
    }
    if (n % POPULATE_SLICE === POPULATE_SLICE - 1) yield { micros: 0, progress: n / count };
  }
  reply.ok();
}

function* sleep({ args, reply }: Call): Suspension {
  // Like `strtod`, it takes whatever number the text starts with.
  const seconds = parseRangeDouble(args[2]!) ?? Number.parseFloat(args[2]!);
  if (seconds > MAX_SLEEP_SECONDS) throw beyondLimit(`${MAX_SLEEP_SECONDS} seconds of sleep`);
  if (seconds > 0) yield { micros: Math.floor(seconds * 1e6), progress: null };
  reply.ok();
}

function* segfault({ server: { machine } }: Call): Suspension {
  machine.warn(`${titleOf(machine.profile.release)} crashed by signal: 11, si_code: 2`);
  yield* exit(machine, 'error');
}

/** Only a release that has statistics of its own can be asked for `FULL`. */
function wantsAll({ args, server }: Call): boolean {
  if (args.length > 3 && !server.machine.profile.parts.tableStats) throw wrongSubcommand(args);
  return args[3] !== undefined && wordOf(args[3]) === 'full';
}

function keyspaceStats(call: Call): void {
  const { args, reply, server } = call;
  const full = wantsAll(call);
  const db = server.databases[long(args[2]!)];
  if (!db) throw error('Out of range database');
  const [keys, expires] = [db.keys, db.expires].map(({ parts }) => statsOf(server.machine, parts, full));
  reply.verbatim(`[Dictionary HT]\n${keys}[Expires HT]\n${expires}`);
}

function valueStats(call: Call): void {
  const { args, db, reply, server } = call;
  const full = wantsAll(call);
  const value = db.examine(args[2]!);
  if (!value) throw NO_SUCH_KEY;
  const dict = value.type !== 'string' && 'dict' in value.store && (value.store.dict as KeyTable<unknown>);
  if (!dict) throw error('The value stored at the specified key is not represented using an hash table');
  reply.verbatim(statsOf(server.machine, [dict], full));
}

/** An SDS header has a byte for its kind and, but for the smallest, a length and a capacity of so many bits. */
function structSizes({ reply }: Call): void {
  const headers = [8, 16, 32, 64].map((bits) => `sdshdr${bits}:${1 + 2 * (bits / 8)} `).join('');
  reply.bulk(bytes(`bits:64 robj:${OBJECT_BYTES} dictentry:${ENTRY_BYTES} sdshdr5:1 ${headers}`));
}

/** Any number but 0 turns it on. */
function setSwitch(
  { args, reply, server }: Call,
  name: 'activeExpire' | 'allowDeniedInScripts' | 'cronPaused',
): void {
  server.debug[name] = Boolean(Number.parseInt(args[2]!, 10));
  reply.ok();
}

function setPlainThreshold({ args, reply, server }: Call): void {
  const size = parseMemory(args[2]!);
  if (size === null || size > 2 ** 32 - 2 ** 20)
    throw error('argument must be a memory value bigger than 1 and smaller than 4gb');
  server.debug.plainNodeBytes = Number(size) || PLAIN_NODE_BYTES;
  reply.ok();
}

interface Subcommand {
  syntax: string;
  summary: string;
  /** The fewest and the most arguments after its name. */
  takes: readonly [number, number];
  run: Handler;
}

const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries({
    'change-repl-id': {
      syntax: '',
      summary: 'Take a new replication ID, so that the next resync is a full one.',
      takes: [0, 0],
      run: changeReplicationId,
    },
    'client-eviction': {
      syntax: '',
      summary: 'Count the clients that maxmemory-clients may evict, by their size.',
      takes: [0, 0],
      run: listBuckets,
    },
    digest: {
      syntax: '',
      summary: 'Give a fingerprint of all the data.',
      takes: [0, 0],
      run: ({ reply, server }) =>
        reply.status(server.machine.untraced(() => datasetDigest(server.databases))),
    },
    'digest-value': {
      syntax: '[key ...]',
      summary: 'Give a fingerprint of each value.',
      takes: [0, Infinity],
      run: ({ args, db, reply }) => {
        reply.array(args.length - 2);
        for (const key of args.slice(2)) reply.status(valueDigest(db, key));
      },
    },
    htstats: {
      syntax: 'db',
      summary: "Count the chains of a database's two dicts.",
      takes: [1, Infinity],
      run: keyspaceStats,
    },
    'htstats-key': {
      syntax: 'key',
      summary: "Count the chains of a value's dict.",
      takes: [1, Infinity],
      run: valueStats,
    },
    loadaof: {
      syntax: '',
      summary: 'Empty the server, and load the AOF again.',
      takes: [0, Infinity],
      run: loadAof,
    },
    object: {
      syntax: 'key',
      summary: "Show a value's address, encoding and saved size.",
      takes: [1, 1],
      run: describe,
    },
    'pause-cron': {
      syntax: '0|1',
      summary: 'With 1, the server skips its periodic housekeeping.',
      takes: [1, 1],
      run: (call) => setSwitch(call, 'cronPaused'),
    },
    populate: {
      syntax: 'count [prefix [size]]',
      summary: 'Create string keys named prefix:0 and so on.',
      takes: [1, 3],
      run: populate,
    },
    protocol: {
      syntax: 'type',
      summary: 'Answer with a sample of a RESP3 type.',
      takes: [1, 1],
      run: replyWithSample,
    },
    'quicklist-packed-threshold': {
      syntax: 'size',
      summary: 'Give each list item of at least this size a plain node of its own.',
      takes: [1, 1],
      run: setPlainThreshold,
    },
    reload: {
      syntax: '[MERGE] [NOFLUSH] [NOSAVE]',
      summary: 'Save a snapshot, empty the server, and load the snapshot.',
      takes: [0, Infinity],
      run: reload,
    },
    replicate: {
      syntax: 'command [arg ...]',
      summary: 'Send a command to the replicas without running it here.',
      takes: [1, Infinity],
      run: replicate,
    },
    replybuffer: {
      syntax: 'PEAK-RESET-TIME ms|NEVER|RESET | RESIZING 0|1',
      summary: "Set how long a reply buffer's peak is remembered, or stop the resizing.",
      takes: [2, 2],
      run: tuneReplyBuffers,
    },
    segfault: { syntax: '', summary: 'Crash the server.', takes: [0, Infinity], run: segfault },
    'set-active-expire': {
      syntax: '0|1',
      summary: 'With 0, an expired key stays until a command looks it up.',
      takes: [1, 1],
      run: (call) => setSwitch(call, 'activeExpire'),
    },
    'set-disable-deny-scripts': {
      syntax: '0|1',
      summary: 'With 1, scripts may call the commands that are denied to them.',
      takes: [1, 1],
      run: (call) => setSwitch(call, 'allowDeniedInScripts'),
    },
    sleep: { syntax: 'seconds', summary: 'Keep the server busy for this long.', takes: [1, 1], run: sleep },
    structsize: {
      syntax: '',
      summary: 'Give the sizes of an object, a dict entry and the headers of a string.',
      takes: [0, 0],
      run: structSizes,
    },
  } satisfies Record<string, Subcommand>),
);

/** The rest of Redis 7.0's. */
const UNMODELLED = new Set(
  (
    'aof-flush-sleep assert clusterlink config-rewrite-force-all crash-and-recover ' +
    'drop-cluster-packet-filter error leak listpack log mallctl mallctl-str oom panic ' +
    'quicklist restart sdslen set-skip-checksum-validation stringmatch-test'
  ).split(' '),
);

export const debugCommands: Handlers = {
  debug: (call) => {
    const name = wordOf(call.args[1]!);
    const given = call.args.length - 2;
    if (name === 'help' && given === 0) return replyWithHelp(call.reply, 'debug', SUBCOMMANDS);
    const subcommand = SUBCOMMANDS.get(name);
    const { traits } = call.server.machine.profile;
    const open = name === 'object' && given === 2 && traits.describesFrequency;
    if (!subcommand || given < subcommand.takes[0] || (given > subcommand.takes[1] && !open))
      throw UNMODELLED.has(name) ? notModelled(`DEBUG ${name.toUpperCase()}`) : wrongSubcommand(call.args);
    return subcommand.run(call);
  },
};
