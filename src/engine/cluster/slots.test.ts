import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { crc16, keySlot } from './key-slot';
import { countSlots, subtract, toRanges } from './ranges';
import { SlotKeys } from './slot-keys';
import { SlotMap } from './slot-map';

test('CRC16 has the check value of XMODEM', () => {
  expect(crc16(bytes('123456789'))).toBe(0x31c3);
});

test.each([
  ['foo', 12182],
  ['bar', 5061],
  ['hello', 866],
  ['123456789', 12739],
  ['', 0],
  ['a', 15495],
  ['b', 3300],
  ['c', 7365],
  ['user1000', 3443],
  ['{user1000}.following', 3443],
  ['{user1000}.followers', 3443],
  ['foo{bar}{zap}', 5061],
  ['foo{}{bar}', 8363],
  ['foo{{bar}}zap', 4015],
  ['{bar', 4015],
  ['{}', 15257],
  ['}bar{', 1498],
])('%j is in slot %i', (key, slot) => {
  expect(keySlot(key)).toBe(slot);
});

const slot = fc.oneof(fc.integer({ min: 0, max: 20 }), fc.integer({ min: 16370, max: 16383 }));

test('ranges subtract as sets do', () => {
  const property = fc.property(fc.array(slot, { size: 'medium' }), fc.array(slot), (a, b) => {
    expect(subtract(toRanges(a), toRanges(b))).toEqual(toRanges(a.filter((each) => !b.includes(each))));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the map of runs agrees with a table of all slots', () => {
  const change = fc.tuple(slot, slot, fc.integer({ min: 0, max: 2 }), fc.boolean());
  const property = fc.property(fc.array(change), (changes) => {
    const owners = [null, { slotCount: 0 }, { slotCount: 0 }];
    const map = new SlotMap();
    const table = new Uint8Array(16384);
    for (const [a, b, owner, disowned] of changes) {
      map.set(Math.min(a, b), Math.max(a, b), owners[owner], disowned);
      table.fill(owner, Math.min(a, b), Math.max(a, b) + 1);
      expect(map.ownerOf(a)).toBe(owners[owner]);
      map.rangesOf(owners[1]);
    }
    for (const owner of [1, 2]) {
      const expected = toRanges([...table.keys()].filter((at) => table[at] === owner));
      expect(map.rangesOf(owners[owner])).toEqual(expected);
      expect(owners[owner].slotCount).toBe(countSlots(expected));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the keys of a slot are listed newest first, whichever are deleted', () => {
  const index = new SlotKeys('linkedEntries');
  for (const n of [1, 2, 3, 4, 5]) index.add(`{b}${n}`);
  for (const n of [5, 3, 1]) index.delete(`{b}${n}`);
  expect(index.list(3300, 9)).toEqual(['{b}4', '{b}2']);
  expect(index.count(3300)).toBe(2);
});
