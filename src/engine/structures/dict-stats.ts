import { twoDecimals } from '../data/decimal';
import type { Machine } from '../machine/machine';
import type { Dict, Table } from './dict';
import type { KeyTable } from './key-table';

/** Of these tables taken together. Without `full`, no chain is counted. */
export function tableStats<V>(tables: Table<V>[], index: number, full: boolean): string {
  const title = `Hash table ${index} stats (${index === 0 ? 'main hash table' : 'rehashing target'}):\n`;
  const size = tables.reduce((sum, table) => sum + table.size, 0);
  const used = tables.reduce((sum, table) => sum + table.used, 0);
  if (used === 0) return `${title}No stats available for empty dictionaries\n`;
  const head = `${title} table size: ${size}\n number of elements: ${used}\n`;
  if (!full) return head;

  const chains: number[] = [];
  for (const table of tables) {
    for (let bucket = 0; bucket < table.size; bucket++) {
      const length = table.chainLength(bucket);
      chains[length] = (chains[length] ?? 0) + 1;
    }
  }
  const slots = size - (chains[0] ?? 0);
  const average = twoDecimals(Math.fround(used / slots));
  const lines = [
    ` different slots: ${slots}`,
    ` max chain length: ${chains.length - 1}`,
    ` avg chain length (counted): ${average}`,
    ` avg chain length (computed): ${average}`,
    ' Chain length distribution:',
    ...chains.flatMap((count, length) => `   ${length}: ${count} (${twoDecimals((count / size) * 100)}%)`),
  ];
  return `${head}${lines.join('\n')}\n`;
}

/** `dictGetStats`. The chains are counted only if `full`. */
export function dictStats(tables: readonly KeyTable<unknown>[], full: boolean): string {
  const [first, second] = (tables[0] as Dict<unknown>).tables;
  return tableStats(first ? [first] : [], 0, full) + (second ? tableStats([second], 1, full) : '');
}

/** As `DEBUG HTSTATS` prints them. */
export function statsOf({ profile }: Machine, tables: readonly KeyTable<unknown>[], full: boolean): string {
  return profile.parts.tableStats?.(tables, full) ?? dictStats(tables, true);
}
