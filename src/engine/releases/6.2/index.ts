/** Redis 6.2, as it differs from 7.0. */

import type { Parts } from '../parts';
import { TRAITS, type Traits } from '../traits';
import { acl } from './acl';
import { commands, LATER_DEBUG } from './commands';
import { reword } from './errors';
import { OldQuicklist } from './quicklist';
import { clientFields } from './reports';
import { scriptApi } from './scripts';
import { SETTING_NAMES } from './settings';
import { SingleFile, SingleFileRewriter } from './single-aof';
import { ZIPLIST } from './ziplist';

export const traits: Traits = {
  ...TRAITS,
  packed: 'ziplist',
  sizes: {
    ...TRAITS.sizes,
    dict: 96,
    quicklistNode: 32,
    lzfHeader: 4,
    stream: 40,
    group: 32,
    client: 16_992,
    script: 0,
  },
  leanClients: false,
  usage: 'used',
  checksEveryField: false,
  packsIntegerScores: false,
  countsIdleBitWrites: true,
  foldsGeoUnits: false,
  streamHistory: false,
  claimDropsDeleted: false,
  rdbVersion: 9,
  newestRdb: 9,
  aof: 'singleFile',
  backlog: 'ring',
  relativeTtlToReplicas: true,
  seamlessRestart: false,
  wrapsEffects: false,
  keepsSubReplicas: false,
  slotKeys: 'radixTree',
};

export const parts: Parts = {
  packed: ZIPLIST,
  Quicklist: OldQuicklist,
  commands,
  reword,
  acl,
  settings: SETTING_NAMES,
  laterDebug: LATER_DEBUG,
  clientFields,
  scriptApi,
  aofFiles: (server) => new SingleFile(server),
  aofRewriter: (server, aof) => new SingleFileRewriter(server, aof),
};
