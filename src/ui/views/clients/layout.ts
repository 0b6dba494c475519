/** Whichever of queues, transactions and channels there are. A client that is heavy takes the picture. Details shows it all. */
import type { ClientsFrame, Gap, TransactionFrame } from '../../../world/api';
import {
  box,
  caption,
  combine,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  isGap,
  type Item,
  type Layer,
  type Link,
  type Options,
  type Span,
  spansWidth,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { isUpright } from '../../kit/drawing/upright';
import { arrow, CARD, type Card, card, cardRow, gapNote, NARROW } from './cards';
import { layoutChannels } from './channels';
import { headlineOf } from './headline';
import { holdingsHeadline, isHeavy, layoutHoldings } from './holdings';
import { queueRow } from './queues';
import { clientsText } from './text';

const LEAST_WIDTH = { narrow: 356, wide: 560 };
const ARROW = 22;
const HEADING = 20;

export function isQuiet(frame: ClientsFrame): boolean {
  const { queues, transactions, channels } = frame;
  return queues.length + transactions.length + channels.length === 0 && !isHeavy(frame);
}

/** A step that is being shown, or a client that waits for a key, comes first. */
function leadsWithMemory(frame: ClientsFrame): boolean {
  const marked = [
    ...withoutGaps(frame.transactions).flatMap((each) => [each, ...each.watched, ...each.queue]),
    ...withoutGaps(frame.channels).flatMap(({ listeners }) => listeners),
  ].some((each) => !isGap(each) && each.mark);
  return isHeavy(frame) && !marked && !frame.message && frame.queues.length === 0;
}

function layoutRoster({ clients, connected }: ClientsFrame, { language, width: room }: Options): Drawing {
  const text = clientsText[language];
  const items: Item[] = [];
  let x = 0;
  for (const { client, state } of clients) {
    const spans: Span[] = [
      { text: text.client(client), font: 'title' },
      { text: `  ${text.states[state]}`, font: 'note' },
    ];
    const width = spansWidth(spans) + 16;
    if (x + width > room - 44) break;
    const chip = box(
      `${items.length}`,
      { x, y: 0, width, height: 22 },
      state === 'idle' ? 'muted' : 'plain',
      [spans],
    );
    chip.cells[0]!.look = 'round';
    items.push({ ...chip, data: { client, state } });
    x += width + 6;
  }
  if (connected > items.length)
    items.push(caption('more', x + 2, 4, [{ text: text.more(connected - items.length), font: 'note' }]));
  return enclose(items, []);
}

function transactionRow(
  transaction: TransactionFrame,
  y: number,
  options: Options,
): Pick<Drawing, 'items' | 'links'> {
  const text = clientsText[options.language];
  const { client, open, doomed, watched, queue, mark } = transaction;
  const note = doomed ? text.doomed[doomed] : text.states[open ? 'multi' : 'watching'];
  const data = { transaction: client, doomed: doomed ?? undefined };
  const id = `${client}`;
  const head = card(
    {
      id,
      name: text.client(client),
      font: 'title',
      note,
      tone: 'plain',
      mark: doomed ? 'removed' : mark,
      data,
    },
    0,
    y,
    120,
    120,
  );
  const keys = watched.map((each): Card | Gap => {
    if (isGap(each)) return each;
    const about = each.mark === 'removed' ? text.changed : text.watched;
    return {
      id: `${id} key ${each.key}`,
      name: each.key,
      font: 'strong',
      note: about,
      tone: 'structure',
      mark: each.mark,
      data: { watched: each.key },
    };
  });
  const commands = queue.map((each): Card | Gap => {
    if (isGap(each)) return each;
    const about = each.failed ? `#${each.index} · ${text.failed}` : `#${each.index}`;
    return {
      id: `${id} #${each.index}`,
      name: each.text,
      font: 'code',
      note: about,
      tone: 'plain',
      mark: each.mark,
      data: { queued: each.index, failed: each.failed },
    };
  });
  if (open && queue.length === 0)
    commands.push({ id: `${id} none`, name: 'MULTI', font: 'code', note: text.emptyQueue, tone: 'empty' });
  if (options.width < NARROW) {
    const rows = [
      cardRow(`${id} keys`, keys, head.width + 6, y, 6, options),
      cardRow(id, commands, 0, y + CARD.pitch, 6, options),
    ];
    return { items: [head, ...rows.flat()], links: [] };
  }
  const rest = cardRow(id, [...keys, ...commands], head.width + ARROW, y, 6, options);
  return { items: [head, ...rest], links: rest[0] ? [arrow(head, rest[0])] : [] };
}

function layoutRows<T extends { gap?: false }>(
  rows: (T | Gap)[],
  draw: (row: T, y: number, options: Options) => Pick<Drawing, 'items' | 'links'>,
  options: Options,
): Drawing {
  const items: Item[] = [];
  const links: Link[] = [];
  let y = 0;
  for (const row of rows) {
    if (isGap(row)) {
      items.push(gapNote('gap', clientsText[options.language].moreRows(row.count), 0, y - 2, row));
      y += 18;
      continue;
    }
    const drawn = draw(row, y, options);
    items.push(...drawn.items);
    links.push(...drawn.links);
    y = enclose(drawn.items, []).height + CARD.pitch - CARD.height;
  }
  return enclose(items, links);
}

export function layoutClients(frame: ClientsFrame, room: Options): Drawing {
  const options = {
    ...room,
    width: Math.max(LEAST_WIDTH[isUpright(room) ? 'narrow' : 'wide'], room.width),
  };
  const text = clientsText[options.language];
  const gap = room.squeeze >= 2 ? 8 : 16;
  const heavy = leadsWithMemory(frame);
  const title = headline(heavy ? holdingsHeadline(frame, options) : headlineOf(frame, text), options.width);
  const layers: Layer[] = [
    { part: 'title', drawing: enclose([title], [], { width: LEAST_WIDTH.narrow }), y: 0 },
  ];
  let y = HEADLINE_HEIGHT + 4;
  if (room.details || isQuiet(frame)) {
    layers.push({ part: 'roster', drawing: layoutRoster(frame, options), y });
    y += 22 + gap;
  }
  if (heavy && !room.details)
    return combine([...layers, { part: 'holdings', drawing: layoutHoldings(frame, options), y }]);
  const sections = {
    holdings: layoutHoldings(frame, options),
    queues: layoutRows(frame.queues, queueRow, options),
    transactions: layoutRows(frame.transactions, transactionRow, options),
    channels: layoutChannels(frame, options),
  };
  for (const part of ['queues', 'transactions', 'channels', 'holdings'] as const) {
    if (part === 'holdings' ? !room.details : frame[part].length === 0) continue;
    const heading = caption('heading', 0, 0, [
      { text: text[part], font: 'title' },
      { text: options.width < NARROW ? '' : `  ${text[`${part}Note`]}`, font: 'note' },
    ]);
    layers.push(
      { part: `${part}Heading`, drawing: enclose([heading], []), y },
      { part, drawing: sections[part], y: y + HEADING },
    );
    y += HEADING + sections[part].height + gap;
  }
  return combine(layers);
}
