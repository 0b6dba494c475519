/** Redis 8.6's settings, errors and `INFO`, and what it has that is not modelled. */

import { INT64_MAX } from '../../data/integer';
import { WORDINGS, clip } from '../../protocol/errors';
import { INT32_MAX, choice, flag, integer, memory, text } from '../../server/config/kinds';
import { IMMUTABLE } from '../../server/config/settings';
import { inserted } from '../info';
import type { Differences } from '../lineage';
import { namesOnly } from '../modern/scan';
import { inClusterOnly, unmodelled } from '../modern/unmodelled';
import { each } from '../revise';
import { ONLY_IN_C } from '../modern';
import { files } from './fields/files';

const policies = (keys: string): string[] =>
  ['lru', 'lfu', 'random', ...(keys === 'volatile' ? ['ttl'] : []), 'lrm'].map((rule) => `${keys}-${rule}`);

export const server: Differences = {
  traits: { printsPlacesShort: true },
  parts: {
    // The earliest deadline of a hash's fields is saved only along with its key.
    unmeasuredBytes: (value) => (value.type === 'hash' && files.rdbType(value) ? 8 : 0),
    readsAsNumber: (given, use) => use === 'score' || !ONLY_IN_C.test(given),
    scanOptions: (call, options) => ({ novalues: namesOnly(call, options, 'NOVALUES', 'HSCAN') }),
  },
  commands: {
    added: [
      ...unmodelled('cluster', '8.4.0', 'Move whole slots at once.', {
        'cluster|migration': -4,
        'cluster|syncslots': -3,
        trimslots: -5,
      }),
      ...unmodelled('cluster', '8.2.0', 'Show figures for each slot.', { 'cluster|slot-stats': -4 }),
      ...unmodelled('server', '8.6.0', 'Find the keys that cost the most.', { hotkeys: -2 }),
      ...unmodelled(
        'module',
        '8.0.0',
        'Work on a vector set.',
        each(
          'vadd vrem vsim vdim vcard vemb vlinks vinfo vsetattr vgetattr vrandmember vismember vrange',
          -2,
        ),
      ),
    ],
    specs: each('subscribe psubscribe ssubscribe', { flags: 'denyoom pubsub noscript loading stale' }),
    handlers: each('cluster|migration cluster|syncslots cluster|slot-stats', inClusterOnly),
  },
  settings: {
    obeyed: {
      'maxmemory-policy': choice('noeviction', [
        ...policies('volatile'),
        ...policies('allkeys'),
        'noeviction',
      ]),
      // Redis's default is yes. A full sync here takes one connection, so that is what the setting says.
      'repl-rdb-channel': flag('no', { hidden: true, unmodelled: ['yes'] }),
    },
    unmodelled: {
      'aof-load-corrupt-tail-max-size': integer(0, 0, INT64_MAX),
      'cluster-compatibility-sample-ratio': integer(0, 0, 100),
      'cluster-slot-migration-handoff-max-lag-bytes': memory('1mb'),
      'cluster-slot-migration-write-pause-timeout': integer(10_000, 0, INT64_MAX),
      'cluster-slot-stats-enabled': text('no'),
      'hide-user-data-from-log': flag('no'),
      'io-threads': integer(1, 1, 128, IMMUTABLE),
      'key-memory-histograms': flag('no'),
      'lazyexpire-nested-arbitrary-keys': flag('yes', { hidden: true }),
      lookahead: integer(16, 1, INT32_MAX),
      'prefetch-batch-max-size': integer(16, 0, 128, { hidden: true }),
      'replica-full-sync-buffer-limit': memory('0'),
    },
  },
  errors: {
    unknownCommand: (args) =>
      args.length > 1 ? WORDINGS.unknownCommand(args) : `ERR unknown command '${clip(args[0]!)}'`,
  },
  info: {
    Stats: inserted('expired_keys', ({ stats: { count } }) => ({
      expired_keys_active: count.expiredKeys - count.expiredLazily,
    })),
  },
};
