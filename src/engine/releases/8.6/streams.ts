/** The commands and options that streams have gained. */

import { error } from '../../commands/arguments';
import { defineGroup } from '../../commands/specs/define';
import { DELETES_FROM, UPDATES, keyAt } from '../../commands/specs/key-spec';
import { bookkeeping } from '../../commands/stream/arguments';
import { type WriteExtension, addEntry, trimStream } from '../../commands/stream/write';
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import type { StreamId } from '../../structures/stream-id';
import type { Differences } from '../lineage';
import {
  IDEMPOTENCY_SETTINGS,
  fingerprint,
  idempotencyFacts,
  idempotencyOf,
  recall,
  remember,
  savedIdempotency,
  xcfgset,
  xidmprecord,
} from './idempotency';
import { STRATEGIES, type Strategy, release, xackdel, xdelex } from './references';
import { Awaited } from './awaited';

const STRATEGY = '[KEEPREF|DELREF|ACKED]';
const TRIM = '(MAXLEN|MINID) [=|~] threshold [LIMIT count:int]';

/** What one `XADD` or `XTRIM` asks for beyond 7.2's options. */
function extension(call: Call): WriteExtension {
  const { args, name, server } = call;
  let strategy: Strategy | undefined;
  let sender: { producer: Bytes; message: Bytes | undefined } | undefined;
  return {
    read(option, at) {
      const named = STRATEGIES.find((each) => each === option);
      if (named && !strategy) {
        strategy = named;
        return 0;
      }
      const count = option === 'idmp' ? 2 : 1;
      if (name !== 'xadd' || !/^idmp(auto)?$/.test(option) || at + count > args.length) return null;
      const [producer, message] = args.slice(at, at + count);
      if (sender) throw error('syntax error, IDMP/IDMPAUTO specified multiple times');
      if (!producer) throw error(`syntax error, ${option.toUpperCase()} requires a non-empty producer ID`);
      if (message === '') throw error('syntax error, IDMP requires a non-empty idempotent ID');
      sender = { producer, message };
      return count;
    },
    checkId(word) {
      if (sender && word !== '*' && !server.loading && !server.dispatcher.fromMaster)
        throw error('syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs');
    },
    append(stream, fields, usual): StreamId {
      const state = idempotencyOf(server, stream);
      if (!sender) return usual();
      const { producer, message = fingerprint(fields) } = sender;
      const known = recall(server, state, producer, message);
      if (known === undefined) {
        const id = usual();
        remember(state, producer, message, id);
        return id;
      }
      state.duplicates++;
      bookkeeping(call, args[1]!);
      return known;
    },
    mayGo: (stream) =>
      strategy && strategy !== 'keepref' ? (id) => release(call, stream, id, strategy!) : undefined,
  };
}

// prettier-ignore
const added = defineGroup('stream', '@stream', [
  { name: 'xdelex', usage: `key ${STRATEGY} IDS (numids:int id...)`,
    summary: 'Delete entries, and say what becomes of the groups that still need them.',
    since: '8.2.0', arity: -5, flags: 'write fast', keys: [DELETES_FROM] },
  { name: 'xackdel', usage: `key group ${STRATEGY} IDS (numids:int id...)`,
    summary: 'Acknowledge entries and delete them, in one step.',
    since: '8.2.0', arity: -6, flags: 'write fast', keys: [keyAt(1, 'RW update delete')] },
  { name: 'xcfgset', usage: 'key [IDMP-DURATION seconds:int] [IDMP-MAXSIZE count:int]',
    summary: "Set for how long a stream remembers a producer's messages, and how many.",
    since: '8.6.0', arity: -2, flags: 'write fast', keys: [UPDATES] },
  { name: 'xidmprecord', usage: 'key producer message id',
    summary: "Note that an entry is this producer's message, as a rewritten AOF does.",
    since: '8.6.2', arity: 5, flags: 'write denyoom fast', keys: [UPDATES] },
]);

export const streams: Differences = {
  traits: { readsLastEntry: 'left', readsIdleEntries: true, lagRules: 'trims' },
  parts: { Awaited, streamFacts: idempotencyFacts, idempotency: savedIdempotency },
  settings: { obeyed: IDEMPOTENCY_SETTINGS },
  commands: {
    added,
    specs: {
      xadd: {
        usage: `key [NOMKSTREAM] ${STRATEGY} [IDMPAUTO producer|IDMP (producer message)] [${TRIM}] (*|id) (field value)...`,
      },
      xtrim: { usage: `key ${TRIM} ${STRATEGY}` },
      xreadgroup: {
        usage:
          'GROUP (group consumer) [COUNT count:int] [BLOCK milliseconds:int] [CLAIM min-idle-time:int] [NOACK] STREAMS key... id...',
      },
    },
    handlers: {
      xadd: (call) => addEntry(call, extension(call)),
      xtrim: (call) => trimStream(call, extension(call)),
      xdelex,
      xackdel,
      xcfgset,
      xidmprecord,
    },
  },
  errors: {
    unbalancedStreams: (command) =>
      `ERR Unbalanced '${command}' list of streams: for each stream key an ${command === 'xread' ? "ID, '+', or '$'" : "ID or '>'"} must be specified.`,
  },
};
