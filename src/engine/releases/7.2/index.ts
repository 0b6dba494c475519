/** Redis 7.2, as it differs from 7.0. */

import type { Parts } from '../parts';
import { TRAITS, type Traits } from '../traits';

export const traits: Traits = {
  ...TRAITS,
  sizes: { ...TRAITS.sizes, consumer: 32 },
  convertsUpFront: true,
  leanSetEntries: true,
  consumerActiveTime: true,
  rdbVersion: 11,
  newestRdb: 11,
};

export const parts: Parts = {};
