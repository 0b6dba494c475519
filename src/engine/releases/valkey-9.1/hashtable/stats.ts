/** `hashtableGetStats`, as `DEBUG HTSTATS` prints it. A chain's length is its number of children. */
import { twoDecimals } from '../../../data/decimal';
import type { KeyTable } from '../../../structures/key-table';
import { type Buckets, SLOTS } from './buckets';
import type { Hashtable } from './table';

function describe(arrays: readonly Buckets<unknown>[], rehashIndex: number | null, full: boolean): string {
  const total = (of: (each: Buckets<unknown>) => number): number =>
    arrays.reduce((sum, each) => sum + of(each), 0);
  const [size, children] = [total((each) => each.size), total((each) => each.childCount)];
  const lines = [
    `Hash table ${rehashIndex === null ? '1 stats (rehashing target)' : '0 stats (main hash table)'}:`,
    ` table size: ${size * SLOTS}`,
    ` number of entries: ${total((each) => each.used)}`,
    ...(rehashIndex === null ? [] : [` rehashing index: ${rehashIndex}`]),
  ];
  if (full) {
    const lengths = [size - total((each) => each.parents.size)];
    for (const { parents } of arrays)
      for (const chain of parents) lengths[chain.children.length] = (lengths[chain.children.length] ?? 0) + 1;
    const share = (count: number): string => twoDecimals(Math.fround(Math.fround(count / size) * 100));
    lines.push(
      ` top-level buckets: ${size}`,
      ` child buckets: ${children}`,
      ` max chain length: ${lengths.length - 1}`,
      ` avg chain length: ${size === 0 ? '-nan' : sixDecimals(Math.fround(children / size))}`,
      ' chain length distribution:',
      ...lengths.flatMap((count, length) => (count > 0 ? `   ${length}: ${count} (${share(count)}%)` : [])),
    );
  }
  return `${lines.join('\n')}\n`;
}

/** `%f`, which rounds a tie such as 1/128 to the even digit. */
function sixDecimals(value: number): string {
  const scaled = value * 1e6;
  return (scaled % 2 === 0.5 ? Math.floor(scaled) / 1e6 : value).toFixed(6);
}

export function tableStats(given: readonly KeyTable<unknown>[], full: boolean): string {
  const tables = given as readonly Hashtable<unknown>[];
  if (!tables[0]) return '';
  const [main, targets] = [0, 1].map((index) => tables.flatMap((table) => table.tables[index] ?? []));
  return describe(main!, tables[0].rehashIndex, full) + (targets![0] ? describe(targets!, null, full) : '');
}
