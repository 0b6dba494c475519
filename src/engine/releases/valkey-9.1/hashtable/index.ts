import type { Parts } from '../../parts';
import { tableStats } from './stats';
import { Hashtable } from './table';

export const parts = { table: (machine, owns) => new Hashtable(machine, owns), tableStats } satisfies Parts;
