import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toInt64 } from '../data/integer';
import { testMachine } from '../testing';
import { Intset } from './intset';

describe('an intset', () => {
  it('upgrades every member, and puts a negative newcomer first', () => {
    const intset = new Intset(testMachine());
    for (const value of [2, 1, -70_000]) intset.add(value);
    expect(Buffer.from(intset.snapshot()).toString('hex')).toBe(
      '0400000003000000' + '90eefeff' + '01000000' + '02000000',
    );
  });

  it('stays sorted, and as wide as the widest member that it ever had', () => {
    const value = fc
      .tuple(
        fc.constantFrom(0n, 0n, 0n, 2n ** 15n, -(2n ** 15n), 2n ** 31n, -(2n ** 31n), 2n ** 62n),
        fc.bigInt(-4n, 4n),
      )
      .map(([base, by]) => toInt64(base + by));
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.boolean(), value), { maxLength: 60, size: 'max' }), (actions) => {
        const intset = new Intset(testMachine());
        const model = new Set();
        let width = 2;
        for (const [adding, member] of actions) {
          expect(intset.has(member)).toBe(model.has(member));
          if (adding) {
            expect(intset.add(member)).toBe(!model.has(member));
            model.add(member);
            while (BigInt.asIntN(width * 8, BigInt(member)) !== BigInt(member)) width *= 2;
          } else {
            expect(intset.remove(member)).toBe(model.delete(member));
          }
          expect(intset.values()).toEqual([...model].sort((a, b) => (a < b ? -1 : 1)));
          expect([intset.width, intset.size]).toEqual([width, 8 + width * model.size]);
        }
      }),
      { seed: 6 },
    );
  });
});
