import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_BUILD } from '../machine/profile';
import { testMachine } from '../testing';
import { Sds } from './sds';

function spareAfterAppend(text, more, quantum = 8) {
  const sds = new Sds(testMachine({ profile: { ...DEFAULT_BUILD, quantum } }), text);
  sds.write(sds.length, more);
  return sds.capacity - sds.length;
}

describe('an SDS', () => {
  it("doubles, and takes in the allocator's rounding", () => {
    expect([spareAfterAppend('hello', '!!'), spareAfterAppend('hello', '!!', 16)]).toEqual([13, 21]);
  });

  it('grows by a mebibyte once it is that long', () => {
    // 4 MiB and 1 byte, plus 1 MiB and the header, falls in the 6 MiB class.
    expect(spareAfterAppend('x'.repeat(2 ** 22 - 10), 'x'.repeat(11))).toBe(2 ** 21 - 11);
  });

  it('holds what was written, within its capacity', () => {
    const write = fc.tuple(fc.nat(400), fc.string({ minLength: 1, maxLength: 90 }));
    fc.assert(
      fc.property(fc.string(), fc.array(write), (initial, writes) => {
        const machine = testMachine();
        const sds = new Sds(machine, initial);
        let model = initial;
        for (const [offset, text] of writes) {
          sds.write(offset, text);
          model = model.slice(0, offset).padEnd(offset, '\0') + text + model.slice(offset + text.length);
          expect(sds.slice(offset, sds.length)).toBe(model.slice(offset));
          expect(sds.capacity).toBeGreaterThanOrEqual(model.length);
          expect(machine.heap.used).toBeGreaterThan(sds.header + sds.capacity);
        }
        expect(sds.text).toBe(model);
        expect(machine.heap.measure(sds)).toBe(machine.heap.used);
      }),
      { seed: 4 },
    );
  });
});
