import type { Dict } from '../../structures/dict';
import { tableStats } from '../../structures/dict-stats';
import type { KeyTable } from '../../structures/key-table';

/** `DEBUG HTSTATS`: all slots' tables as one, and their chains only on request. */
export function combinedStats(dicts: readonly KeyTable<unknown>[], full: boolean): string {
  return [0, 1]
    .map((index) => {
      const tables = (dicts as Dict<unknown>[]).flatMap((dict) => dict.tables[index] ?? []);
      return (index === 0 ? dicts : tables).length > 0 ? tableStats(tables, index, full) : '';
    })
    .join('');
}
