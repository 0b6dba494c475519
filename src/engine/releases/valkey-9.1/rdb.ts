/** Valkey's own RDB format. It reads Redis's only as far as 7.2's. */
import { bytes } from '../../data/bytes';
import { OPCODE } from '../../persistence/formats/rdb-codes';
import { opcode, string } from '../../persistence/formats/rdb-value';
import { beforeEachSlot } from '../embedded/slot-records';
import type { Parts } from '../parts';

export const traits = { rdbVersion: 80, newestRdb: 11 };

const text = (part: string): string => string(bytes(part), false);

export const parts = {
  slotRecords: beforeEachSlot((...sizes) => opcode(OPCODE.aux) + text('slot-info') + text(sizes.join())),
} satisfies Parts;
