/** Redis 6.2, as it differs from 7.0. */

import type { Parts } from '../parts';
import { TRAITS, type Traits } from '../traits';

export const traits: Traits = {
  ...TRAITS,
  packed: 'ziplist',
  sizes: { ...TRAITS.sizes, dict: 96, quicklistNode: 32, stream: 40, group: 32 },
  usage: 'used',
  packsIntegerScores: false,
  streamHistory: false,
  claimDropsDeleted: false,
  rdbVersion: 9,
  newestRdb: 9,
  aof: 'singleFile',
  backlog: 'ring',
  relativeTtlToReplicas: true,
  seamlessRestart: false,
  shutdownWaitsForReplicas: false,
  slotKeys: 'radixTree',
};

export const parts: Parts = {};
