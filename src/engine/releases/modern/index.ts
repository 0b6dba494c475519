/** What Redis 8 and Valkey have each changed since 7.2, in the same way. */

import { error, inRange, int64, keyword, long, refuseIf, wordOf } from '../../commands/arguments';
import { parsePart } from '../../commands/stream/arguments';
import { bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import { integer, text } from '../../server/config/kinds';
import { IMMUTABLE } from '../../server/config/settings';
import { clientFields } from '../7.2/commands';
import { insert, inserted } from '../info';
import type { Differences } from '../lineage';
import { type Revision, each, first } from '../revise';
import { killFilters } from './clients';
import { notModelled } from '../../server/limits';
import { getdel } from './strings';
import { INT64_MAX } from '../../data/integer';
import type { Blocking } from '../../server/blocking';
import type { InfoFields } from '../parts';

/** C reads a double in hexadecimal or after a blank, and the faster parser that has taken its place does not. */
export const ONLY_IN_C = /^(\s|[+-]?0x)/i;

const LATER_SWITCHES = /^(dict-resizing|set-allow-access-expired|hashtable-can-abort-shrink)$/;

/** It is read as an ID's part is: a negative number or an empty word is none. */
function strictCursor(at: number): Revision {
  return (call, usual) => {
    const cursor = parsePart(call.args[at]!.split('\0', 1)[0]!);
    if (cursor === null) throw error('invalid cursor');
    return usual({ ...call, args: call.args.with(at, bytes(String(cursor))) });
  };
}

/** A range of bits is checked before its key is looked up. Its start is at `from`, and its unit is checked next. */
export function checkBitRange({ args }: Call, from: number): void {
  const [start, end, unit, extra] = args.slice(from);
  refuseIf(extra !== undefined);
  if (start !== undefined) int64(start);
  if (unit !== undefined) keyword(unit, 'bit', 'byte');
  if (end !== undefined) int64(end);
}

const cpuLists = ['server', 'bio', 'aof_rewrite', 'bgsave'].map(
  (whose) =>
    [`${whose}_cpulist`, text('', { ...IMMUTABLE, alias: `${whose.replace('_', '-')}-cpulist` })] as const,
);

/** A group's reader is woken by a key's deletion too. */
function waitedKeys({ clients, queues }: Blocking): InfoFields {
  const all = [...queues.values()].flatMap((keys) => [...keys.values()]).filter(({ size }) => size > 0);
  const ofGroups = all.filter((queue) =>
    [...queue].some((client) => clients.get(client)?.call.name === 'xreadgroup'),
  );
  return { total_blocking_keys: all.length, total_blocking_keys_on_nokey: ofGroups.length };
}

export const modern: Differences = {
  traits: {
    rerunsWokenReads: true,
    sparesAwaitedKeys: true,
    unitesInPlace: true,
    gathersInTable: true,
    keepsEmptiedRun: true,
    claimsWholeBlock: true,
    keptScripts: 500,
  },
  parts: {
    killFilters,
    clientFields: (fields, client, server) =>
      insert(clientFields(fields, client), 'multi', {
        watch: server.watches.clients.get(client)?.length ?? 0,
      }),
  },
  commands: {
    specs: {
      ...each('wait waitaof', { flags: 'blocking' }),
      hscan: { usage: 'key cursor:int [MATCH pattern] [COUNT count:int] [NOVALUES]' },
    },
    handlers: { getdel },
    revisions: {
      debug: first(({ args }) => {
        if (LATER_SWITCHES.test(wordOf(args[1]!))) throw notModelled(`DEBUG ${args[1]!.toUpperCase()}`);
      }),
      spop: (call, usual) => {
        const rest = usual(call);
        if (call.effect?.[0] === 'DEL' && call.server.config.values['lazyfree-lazy-server-del'])
          call.effect = call.effect.with(0, 'UNLINK');
        return rest;
      },
      lrem: first(({ args }) => inRange(args[2]!, -INT64_MAX, INT64_MAX)),
      scan: strictCursor(1),
      ...each('hscan sscan zscan', strictCursor(2)),
      bitpos: first((call) => {
        const bit = long(call.args[2]!);
        if (bit === 0 || bit === 1) checkBitRange(call, 3);
      }),
    },
  },
  settings: {
    obeyed: { 'maxmemory-samples': integer(5, 1, 64) },
    unmodelled: {
      ...Object.fromEntries(cpuLists),
      'max-new-connections-per-cycle': integer(10, 1, 1000),
      'max-new-tls-connections-per-cycle': integer(1, 1, 1000),
      'tls-auth-clients-user': text('off'),
    },
    removed: (name) => name === 'io-threads-do-reads',
  },
  info: {
    Clients: inserted('tracking_clients', ({ blocking, clients, watches }) => ({
      ...waitedKeys(blocking),
      pubsub_clients: [...clients.all.values()].filter(({ subscribed }) => subscribed).length,
      watching_clients: watches.clients.size,
      total_watched_keys: new Set([...watches.clients.values()].flat().map(({ db, key }) => `${db} ${key}`))
        .size,
    })),
    Stats: inserted('evicted_clients', (server) => ({ evicted_scripts: server.stats.count.evictedScripts })),
  },
};
