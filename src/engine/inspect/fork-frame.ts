import { PAGE } from '../machine/size-classes';
import { COPIED, UNUSED } from '../persistence/child';
import type { Server } from '../server/server';
import type { ForkFrame, PageCell } from './disk-frames';

const MAX_CELLS = 32;

/** Null until the server has forked. */
export function frameFork({ machine, persistence, startupMemory }: Server): ForkFrame | null {
  const child = persistence.lastChild;
  if (!child) return null;
  const { snapshot, table } = child;
  const ownPages = Math.floor(startupMemory / PAGE);
  const perCell = Math.max(1, Math.ceil((child.pages - ownPages) / MAX_CELLS));
  const own: PageCell = { first: 1, pages: 0, copied: 0 };
  const cells: PageCell[] = [];
  let cell = own;
  for (let page = 0; page < table.length; page++) {
    if (table[page] === UNUSED) continue;
    if (cell.pages === (cell === own ? ownPages : perCell))
      cells.push((cell = { first: page, pages: 0, copied: 0 }));
    cell.pages++;
    if (table[page] === COPIED) cell.copied++;
  }
  return {
    view: 'fork',
    purpose: child.purpose,
    parentPid: machine.pid,
    childPid: child.pid,
    state: machine.alive || child.ended ? snapshot.state : 'killed',
    pauseMicros: child.pauseMicros,
    pageBytes: PAGE,
    pages: child.pages,
    copied: child.copied,
    own,
    cells,
    keys: snapshot.keys,
    keysWritten: snapshot.keysWritten,
    file: { name: snapshot.temporary, written: snapshot.written, size: snapshot.size },
    samples: child.samples.map(({ micros, copied, writes }, at) => {
      const before = child.samples[at - 1];
      const writesPerSecond = before
        ? ((writes - before.writes) * 1e6) / Math.max(1, micros - before.micros)
        : 0;
      return { micros, extraBytes: copied * PAGE, writes, writesPerSecond };
    }),
  };
}
