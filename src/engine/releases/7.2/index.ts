/** Redis 7.2, as it differs from 7.0. */

import { INT64_MAX } from '../../data/integer';
import { ROOT } from '../../machine/profile';
import { WORDINGS } from '../../protocol/errors';
import { choice, integer, text } from '../../server/config/kinds';
import { LOG_LEVELS, MODELLED } from '../../server/config/settings';
import { dictStats } from '../../structures/dict-stats';
import { descend } from '../lineage';
import { MODELLED_ELSEWHERE } from '../settings';
import { acl, info } from './acl';
import { clientFields, commands } from './commands';
import { PackedList } from '../packed-list';
import { PackedSet } from './packed-set';
import { formatShortDouble } from './short-double';

export const { traits, parts } = descend(ROOT, {
  traits: {
    sizes: { consumer: 32, client: 776, watch: 56 },
    patternsInDict: true,
    tracksDeclaredKeys: false,
    mergeSaving: 7,
    trimsStringsFrom: 32 * 1024,
    hllGrowth: 300,
    convertsUpFront: true,
    setsFieldInOneSearch: true,
    leanSetEntries: true,
    refusesOverflow: true,
    guardsDeletedIds: true,
    consumerActiveTime: true,
    rdbVersion: 11,
    multiHasDatabase: false,
    countsWithoutBacklog: true,
    propagatesDroppedKeys: true,
    shardIds: true,
  },
  parts: {
    packedList: (machine, packed) => new PackedList(machine, packed),
    packedSet: (machine, packed) => new PackedSet(machine, packed),
    formatDouble: formatShortDouble,
    tableStats: dictStats,
    acl,
    clientFields,
  },
  commands,
  info,
  settings: {
    obeyed: {
      ...MODELLED_ELSEWHERE,
      loglevel: { ...MODELLED.loglevel, ...choice('notice', [...LOG_LEVELS, 'nothing']) },
    },
    unmodelled: {
      'cluster-announce-human-nodename': text(''),
      'cluster-ping-interval': integer(0, 0, INT64_MAX, { hidden: true }),
      'locale-collate': text(''),
    },
  },
  errors: {
    unbalancedStreams: (command) =>
      `ERR Unbalanced '${command}' list of streams: for each stream key an ID or '${command === 'xread' ? '$' : '>'}' must be specified.`,
    helloWithoutLogin: () => WORDINGS.helloWithoutLogin('HELLO <proto> AUTH'),
  },
});
