/** Redis 6.2, as it differs from 7.0. */

import { ROOT } from '../../machine/profile';
import { type Differences, descend } from '../lineage';
import { acl } from './acl';
import { commands, LATER_DEBUG } from './commands';
import { errors } from './errors';
import { OldQuicklist } from './quicklist';
import { clientFields, info } from './reports';
import { scriptApi } from './scripts';
import { settings } from './settings';
import { SingleFile, SingleFileRewriter } from './single-aof';
import { ZIPLIST } from './ziplist';

const facts: Differences['traits'] = {
  packed: 'ziplist',
  sizes: { dict: 96, quicklistNode: 32, lzfHeader: 4, stream: 40, group: 32, client: 16_992, script: 0 },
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

const code: Differences['parts'] = {
  packed: ZIPLIST,
  Quicklist: OldQuicklist,
  acl,
  laterDebug: LATER_DEBUG,
  clientFields,
  scriptApi,
  aofFiles: (server) => new SingleFile(server),
  aofRewriter: (server, aof) => new SingleFileRewriter(server, aof),
};

export const { traits, parts } = descend(ROOT, {
  traits: facts,
  parts: code,
  commands,
  settings,
  errors,
  info,
});
