/** The connections in a row, and under them whichever of queues, transactions and channels there are. */
import type { ClientsFrame, Gap, QueueFrame, TransactionFrame } from '../../../world/api';
import { duration } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  combine,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Layer,
  type Link,
  type Options,
  type Span,
  spansWidth,
} from '../../kit/drawing/shapes';
import { arrow, CARD, type Card, card, gapNote } from './cards';
import { layoutChannels } from './channels';
import { clientsText } from './text';

const LEAST_WIDTH = 600;
const ARROW = 22;
const HEADING = 20;
const ITEM = { height: 22, most: 72 };

export function isQuiet({ queues, transactions, channels }: ClientsFrame): boolean {
  return queues.length + transactions.length + channels.length === 0;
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

/** Cards from left to right, which share the room that there is. */
function cardRow(
  id: string,
  cards: (Card | Gap)[],
  left: number,
  y: number,
  gap: number,
  options: Options,
): Item[] {
  const gaps = cards.filter(isGap).length;
  const most = Math.max(60, (options.width - left - gaps * 44) / (cards.length - gaps) - gap);
  let x = left;
  return cards.map((each, index) => {
    const item = isGap(each)
      ? gapNote(`${id} gap ${index}`, clientsText[options.language].more(each.count), x, y + 11, each)
      : card(each, x, y, Math.min(most, 220));
    x += item.width + gap;
    return item;
  });
}

/** What the key holds, under it. An item keeps its identity as those before it are taken. */
function listItems(id: string, items: QueueFrame['items'], y: number, { language }: Options): Item[] {
  if (items.length === 0) return [];
  const text = clientsText[language];
  const note = caption(`${id} items`, 0, y + 4, [{ text: text.items, font: 'note' }]);
  let x = note.width + 6;
  const boxes = items.map((each, index): Item => {
    if (isGap(each)) return gapNote(`${id} items gap`, text.more(each.count), x, y + 4, each);
    const shown = cut(each.text, ITEM.most - 12, 'code');
    const rect = { x, y, width: textWidth(shown, 'code') + 12, height: ITEM.height };
    const twins = items.slice(index + 1).filter((other) => !isGap(other) && other.text === each.text).length;
    x += rect.width + 4;
    const item = box(`${id} item ${each.text} ${twins}`, rect, 'structure', [
      [{ text: shown, font: 'code' }],
    ]);
    return { ...item, title: each.text, data: { item: each.text } };
  });
  return [note, ...boxes];
}

function queueRow(
  { db, key, ready, items: held, waiters }: QueueFrame,
  y: number,
  options: Options,
): Pick<Drawing, 'items' | 'links'> {
  const text = clientsText[options.language];
  const id = `${db} ${key}`;
  const note = ready ? text.ready : text.key(db);
  const head = card(
    {
      id,
      name: key,
      font: 'strong',
      note,
      tone: ready ? 'visited' : 'structure',
      data: { queue: key, ready },
    },
    0,
    y,
    120,
    120,
  );
  const cards = waiters.map((waiter): Card | Gap => {
    if (isGap(waiter)) return waiter;
    const { client, command, leftMs, reply, mark } = waiter;
    const woken = reply !== null;
    const left = leftMs === null ? '∞' : duration(leftMs, options.language);
    const about = woken ? text.got(reply) : `${command} · ${left}`;
    return {
      id: `${id} ${client}`,
      name: text.client(client),
      font: 'title',
      note: about,
      tone: woken ? 'muted' : 'plain',
      mark,
      data: { waiter: client, woken },
    };
  });
  const items = [head, ...cardRow(id, cards, head.width + ARROW, y, ARROW, options)];
  return {
    items: [...items, ...listItems(id, held, y + CARD.pitch - 2, options)],
    links: items.slice(1).map((item, index) => arrow(items[index]!, item)),
  };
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
  const options = { ...room, width: Math.max(LEAST_WIDTH, room.width) };
  const text = clientsText[options.language];
  const gap = room.squeeze >= 2 ? 8 : 16;
  const layers: Layer[] = [{ part: 'roster', drawing: layoutRoster(frame, options), y: 0 }];
  let y = 22 + gap;
  const sections = {
    queues: layoutRows(frame.queues, queueRow, options),
    transactions: layoutRows(frame.transactions, transactionRow, options),
    channels: layoutChannels(frame, options),
  };
  for (const part of ['queues', 'transactions', 'channels'] as const) {
    if (frame[part].length === 0) continue;
    const heading = caption('heading', 0, 0, [
      { text: text[part], font: 'title' },
      { text: `  ${text[`${part}Note`]}`, font: 'note' },
    ]);
    layers.push(
      { part: `${part}Heading`, drawing: enclose([heading], []), y },
      { part, drawing: sections[part], y: y + HEADING },
    );
    y += HEADING + sections[part].height + gap;
  }
  if (isQuiet(frame))
    layers.push({
      part: 'quiet',
      drawing: enclose([caption('note', 0, 0, [{ text: text.quiet, font: 'note' }])], []),
      y,
    });
  return combine(layers);
}
