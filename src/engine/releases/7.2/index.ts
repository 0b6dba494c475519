/** Redis 7.2, as it differs from 7.0. */

import { choice } from '../../server/config/kinds';
import { LOG_LEVELS } from '../../server/config/settings';
import type { Parts } from '../parts';
import { TRAITS, type Traits } from '../traits';
import { acl } from './acl';
import { clientFields, commands, reword } from './commands';
import { PackedList } from '../packed-list';
import { PackedSet } from './packed-set';
import { formatShortDouble } from './short-double';

export const traits: Traits = {
  ...TRAITS,
  sizes: { ...TRAITS.sizes, consumer: 32, client: 776, watch: 56 },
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
};

export const parts: Parts = {
  packedList: (machine, packed) => new PackedList(machine, packed),
  packedSet: (machine, packed) => new PackedSet(machine, packed),
  formatDouble: formatShortDouble,
  commands,
  reword,
  acl,
  clientFields,
  settings: {
    knows: (name) => name !== 'lua-replicate-commands' && name !== 'gopher-enabled',
    revised: { loglevel: choice('notice', [...LOG_LEVELS, 'nothing']) },
  },
};
