/** How Valkey keeps its data. */
import { KeyedDatabase, type ObjectRules } from '../embedded/database';
import { inlineSize } from '../embedded/sizes';
import * as embedded from '../embedded/storage';
import type { Differences } from '../lineage';
import type { Parts } from '../parts';
import { keyUsage } from './usage';

/** What an object of 128 bytes leaves, after its header and what the text needs around it. */
const LONGEST_TEXT = 116;

class ValkeyDatabase extends KeyedDatabase {
  protected readonly rules: ObjectRules = {
    deadlineFirst: false,
    keepsPointer: false,
    usesSpare: true,
    copiesDeadline: true,
    longestEmbstr: (keyLength, hasDeadline) =>
      LONGEST_TEXT - 1 - inlineSize(keyLength) - (hasDeadline ? 8 : 0),
    takesOver: () => true,
  };
}

export const traits = {
  ...embedded.traits,
  describesFrequency: true,
  embstrLimit: LONGEST_TEXT,
  sizes: { skiplist: 0, skiplistHead: 528, skiplistNode: 17, fieldDeadline: 8, rax: 32 },
} satisfies Differences['traits'];

export const parts = { ...embedded.parts, Database: ValkeyDatabase, keyUsage } satisfies Parts;
