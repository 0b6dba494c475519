import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { Listpack } from './listpack';

const hex = (data) => Buffer.from(data).toString('hex');

function listpackOf(values) {
  const listpack = new Listpack(testMachine());
  for (const value of values) listpack.insert(listpack.end, value);
  return listpack;
}

describe('a listpack', () => {
  it("has Redis's bytes for HSET user name Bob age 30", () => {
    expect(hex(listpackOf(['name', 'Bob', 'age', '30']).snapshot())).toBe(
      '190000000400' + '846e616d6505' + '83426f6204' + '8361676504' + '1e01' + 'ff',
    );
  });

  it.each([
    ['127', '7f01'],
    ['128', 'c08002'],
    ['-4096', 'd00002'],
    ['4096', 'f1001003'],
    ['-32769', 'f2ff7fff04'],
    ['8388608', 'f30000800005'],
    ['-9223372036854775808', 'f4000000000000008009'],
    ['007', '8330303704'],
  ])('writes %s as %s', (value, entry) => {
    expect(hex(listpackOf([value]).snapshot().subarray(6, -1))).toBe(entry);
  });

  it('counts by walking once the header has run out of bits', () => {
    const full = listpackOf(Array.from({ length: 65_540 }, () => '1'));
    expect(hex(full.snapshot().subarray(4, 6))).toBe('ffff');
    expect(new Listpack(testMachine(), full.snapshot()).count).toBe(65_540);
  });

  it('reads the same in both directions after any edits, and equals one built afresh', () => {
    const lengths = fc.constantFrom(0, 1, 63, 64, 125, 126, 4095, 4096, 16_377, 16_378, 16_379);
    const value = fc.oneof(
      fc
        .tuple(fc.nat(64), fc.integer({ min: -1, max: 1 }), fc.boolean())
        .map(([bits, by, minus]) => String((minus ? -1n : 1n) * 2n ** BigInt(bits) + BigInt(by))),
      lengths.map((length) => 'x'.repeat(length)),
    );
    const edit = fc.tuple(fc.constantFrom('insert', 'insert', 'replace', 'remove'), fc.nat(), value);
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 40, size: 'max' }), (edits) => {
        const listpack = listpackOf([]);
        const model = [];
        for (const [kind, pick, text] of edits) {
          const inserting = kind === 'insert' || model.length === 0;
          const index = pick % (model.length + Number(inserting));
          const at = listpack.seek(index) ?? listpack.end;
          if (inserting) listpack.insert(at, text);
          else if (kind === 'replace') listpack.replace(at, text);
          else listpack.remove(at, 1);
          model.splice(index, inserting ? 0 : 1, ...(inserting || kind === 'replace' ? [text] : []));
        }
        const backwards = [];
        for (let at = listpack.seek(-1); at !== null; at = listpack.previous(at))
          backwards.unshift(listpack.get(at));
        expect(listpack.values()).toEqual(model);
        expect(backwards).toEqual(model);
        expect(hex(listpack.snapshot())).toBe(hex(listpackOf(model).snapshot()));
        for (const text of model) expect(listpack.find(text, 1)).toBe(listpack.seek(model.indexOf(text)));
        expect(listpack.allocated).toBe(testMachine().heap.classOf(listpack.size));
      }),
      { seed: 5, numRuns: 60 },
    );
  });
});
