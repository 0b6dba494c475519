/** RDB 13. */
import { OPCODE } from '../../persistence/formats/rdb-codes';
import { length, opcode } from '../../persistence/formats/rdb-value';
import { beforeEachSlot } from '../embedded/slot-records';
import type { Parts } from '../parts';

export const traits = { rdbVersion: 13, newestRdb: 13 };

export const parts = {
  slotRecords: beforeEachSlot((...sizes) => opcode(OPCODE.slotInfo) + sizes.map(length).join('')),
} satisfies Parts;
