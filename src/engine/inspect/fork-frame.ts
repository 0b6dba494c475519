import { bytes } from '../data/bytes';
import { label } from '../data/display';
import { PAGE } from '../machine/size-classes';
import { type Child, COPIED, UNUSED } from '../persistence/child';
import { type Glimpse, glimpseOf } from '../persistence/residents';
import type { Server } from '../server/server';
import type { ForkFrame, KeyedPage, PageCell } from './disk-frames';
import { spread } from './survey';

const MAX_CELLS = 32;
const SHOWN = { pages: 6, copies: 3 };

/** Padding would only hide the text. */
function textOf(glimpse: Glimpse): string | null {
  if (!glimpse) return null;
  const [start = ''] = glimpse.start.split('\0');
  return label(bytes(start)) + (start.length < glimpse.length ? '…' : '');
}

function framePage(databases: Server['databases'], { residents, table }: Child, page: number): KeyedPage {
  const all = residents.byPage.get(page) ?? [];
  const copied = table[page] === COPIED;
  const others = residents.complete ? Math.max(0, all.length - 1) : null;
  for (const { db, key, hash, glimpse } of copied ? all : []) {
    const entry = databases[db]!.keys.peek(key, hash);
    const now = entry && glimpseOf(entry.value);
    if (!entry || now?.start !== glimpse?.start || now?.length !== glimpse?.length)
      return { page, copied, key: label(key), others, old: textOf(glimpse), now: textOf(now), gone: !entry };
  }
  const [first] = all;
  const text = first ? textOf(first.glimpse) : null;
  return { page, copied, key: first ? label(first.key) : null, others, old: text, now: text, gone: false };
}

/** Pages with keys, spread over all of them. A copy takes the place of its nearest neighbour, so the rest hold still. */
function pagesToShow({ residents: { byPage }, latest }: Child): number[] {
  const pages = spread(
    [...byPage.keys()].sort((a, b) => a - b),
    SHOWN.pages,
  );
  const copies = [
    ...new Set([...latest.slice(0, 1), ...latest.filter((page) => byPage.has(page)), ...latest]),
  ].slice(0, SHOWN.copies);
  for (const copy of copies.toReversed()) {
    if (pages.includes(copy)) continue;
    const [nearest] = pages
      .filter((page) => !copies.includes(page))
      .sort((a, b) => Math.abs(a - copy) - Math.abs(b - copy));
    pages[pages.length < SHOWN.pages ? pages.length : pages.indexOf(nearest!)] = copy;
  }
  return pages;
}

/** Null until the server has forked. */
export function frameFork({ databases, machine, persistence, startupMemory }: Server): ForkFrame | null {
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
    shown: pagesToShow(child).map((page) => framePage(databases, child, page)),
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
