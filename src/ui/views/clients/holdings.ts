/** What each client holds, as a bar that grows towards its limit. */
import { overrunWords } from '../../../narrative/overrun';
import type { ClientsFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { type Drawing, enclose, type Item, type Options, type Tone } from '../../kit/drawing/shapes';
import { backdrop, bar, label, track, within, words, wrapped } from '../board/marks';
import { clientsText } from './text';

/** Twice what a new connection takes on any version. */
const HEAVY = 128 * 1024;
const ROW = { height: 34, pitch: 40, bar: 14 };
const LINE = 15;
/** A limit that is further off than this would leave nothing of the bars. */
const REACH = 8;

interface Row {
  id: string;
  name: string;
  note: string;
  bytes: number;
  limit: number;
  tone: Tone;
}

export function isHeavy({ memory }: ClientsFrame): boolean {
  return memory.dropped !== null || (memory.holders[0]?.bytes ?? 0) >= HEAVY;
}

export function holdingsHeadline({ memory }: ClientsFrame, { language }: Options): string {
  const { says } = clientsText[language];
  const { dropped, holders } = memory;
  if (dropped) return says.dropped(dropped.client, byteSize(dropped.own));
  return says.holds(holders[0]!.client, byteSize(holders[0]!.bytes));
}

function rowsOf({ memory }: ClientsFrame, { language }: Options): Row[] {
  const text = clientsText[language];
  const { bytes, limit, holders, dropped } = memory;
  const rows = holders.map(({ client, most, spared, ...rest }): Row => ({
    ...rest,
    id: `${client}`,
    name: text.client(client),
    note: spared ? `${text.held[most]} · NO-EVICT` : text.held[most],
    tone: rest.bytes < HEAVY ? 'muted' : 'structure',
  }));
  if (limit > 0)
    rows.unshift({ id: 'all', name: text.allClients, note: 'maxmemory-clients', bytes, limit, tone: 'vote' });
  if (dropped) {
    const { client, own, allowed } = dropped;
    const [name, note] = [text.client(client), text.dropped];
    rows.unshift({ id: `${client}`, name, note, bytes: own, limit: allowed, tone: 'removed' });
  }
  return rows.slice(0, dropped ? 3 : 4);
}

export function layoutHoldings(frame: ClientsFrame, options: Options): Drawing {
  const { language } = options;
  const width = Math.min(options.width, 740);
  const text = clientsText[language];
  const rows = rowsOf(frame, options);
  const largest = Math.max(1, ...rows.map(({ bytes }) => bytes));
  const near = (limit: number): number => (limit <= largest * REACH ? limit : 0);
  const scale = (width - 2) / Math.max(largest, ...rows.map(({ limit }) => near(limit)));
  const items: Item[] = [];
  let y = 0;
  for (const { id, name, note, bytes, limit, tone } of rows) {
    const top = ROW.height - ROW.bar - 2;
    const room = limit > 0 ? width - 96 : width;
    items.push({
      id,
      x: 0,
      y,
      width,
      height: ROW.height,
      cells: [
        track(0, top, near(limit) * scale, ROW.bar),
        bar(0, top, Math.max(2, bytes * scale), ROW.bar, tone),
        ...(near(limit) > 0 ? [bar(limit * scale, top - 2, 2, ROW.bar + 4, 'plain')] : []),
      ],
      labels: [
        label(
          0,
          8,
          'start',
          ...within(room, words(name, 'title'), words(`  ${byteSize(bytes)}`, 'strong'), words(`  ${note}`)),
        ),
        ...(limit > 0 ? [label(width, 8, 'end', words(text.limit(byteSize(limit))))] : []),
      ],
      data: { holder: id, bytes, dropped: tone === 'removed' },
    });
    y += ROW.pitch;
    if (tone !== 'removed') continue;
    const why = overrunWords(frame.memory.dropped!)[language === 'en' ? 0 : 1];
    const lines = wrapped(
      why.replace(/^./, (first) => first.toUpperCase()),
      width,
      'note',
    );
    const labels = lines.map((line, row) => label(0, 6 + row * LINE, 'start', words(line)));
    items.push(backdrop('why', { x: 0, y, width, height: lines.length * LINE }, [], labels));
    y += lines.length * LINE + 8;
  }
  return enclose(items, []);
}
