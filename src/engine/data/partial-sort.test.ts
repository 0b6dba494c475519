import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partialSort } from './partial-sort';

const ascending = (a, b) => a - b;

test('the wanted part is as a full sort leaves it, and no item is lost', () => {
  const lists = fc.array(fc.nat(50), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(lists, fc.nat(60), fc.nat(30), (items, first, more) => {
      const sorted = items.toSorted(ascending);
      partialSort(items, ascending, first, first + more);
      expect(items.slice(first, first + more + 1)).toEqual(sorted.slice(first, first + more + 1));
      expect(items.toSorted(ascending)).toEqual(sorted);
    }),
    { seed: 1 },
  );
});
