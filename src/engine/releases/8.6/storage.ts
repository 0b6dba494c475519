/** How Redis 8 keeps its data. */
import { IntValue, inSharedRange } from '../../values/string';
import { KeyedDatabase, type ObjectRules } from '../embedded/database';
import * as embedded from '../embedded/storage';
import type { Differences } from '../lineage';
import type { Parts } from '../parts';
import { DirectDict } from './dict';
import { combinedStats } from './dict-stats';
import { keyUsage } from './usage';

/** What a 64-byte cache line leaves for the key and the text. A deadline is not counted. */
const KEY_AND_TEXT = 41;

class RedisDatabase extends KeyedDatabase {
  protected readonly rules: ObjectRules = {
    deadlineFirst: true,
    keepsPointer: true,
    usesSpare: false,
    copiesDeadline: false,
    longestEmbstr: (keyLength) => KEY_AND_TEXT - keyLength,
    // A small integer arrives as a shared object, and is copied out of that.
    takesOver: (value) => !(value instanceof IntValue && inSharedRange(value.value)),
  };
}

export const traits = {
  ...embedded.traits,
  usage: 'used',
  samplesUsage: false,
  sizes: {
    quicklist: 48,
    skiplist: 40,
    skiplistHead: 528,
    skiplistNode: 16,
    fieldDeadline: 16,
    rax: 32,
    stream: 160,
    group: 56,
    pending: 64,
  },
} satisfies Differences['traits'];

export const parts = {
  ...embedded.parts,
  table: (machine, owns) => new DirectDict(machine, owns),
  tableStats: combinedStats,
  Database: RedisDatabase,
  keyUsage,
} satisfies Parts;
