/** A cluster node saves its keys slot by slot, and first says how large each slot's tables must be. */
import { keySlot } from '../../cluster/key-slot';
import type { Parts } from '../parts';

export function beforeEachSlot(
  record: (slot: number, keys: number, expires: number) => string,
): Parts['slotRecords'] {
  return ({ keys, expires }) => {
    let last = -1;
    return (key) => {
      const slot = keySlot(key);
      if (slot === last) return '';
      last = slot;
      return record(slot, keys.partFor(slot)!.size, expires.partFor(slot)?.size ?? 0);
    };
  };
}
