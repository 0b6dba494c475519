/** A message, the channels and patterns that it is tried on, and their subscribers. */
import type { ChannelFrame, ClientsFrame } from '../../../world/api';
import {
  box,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  type Span,
  spansWidth,
} from '../../kit/drawing/shapes';
import { arrow, CARD, card, gapNote, NARROW } from './cards';
import { clientsText } from './text';

const SIZES = { wide: { column: 136, reach: 52 }, narrow: { column: 108, reach: 22 } };
const LISTENER = { height: 22, pitch: 26 };

/** A few fan out under each other. Where there are many rows they stand in line, to save height. */
function listenerItems(
  { kind, name, listeners }: ChannelFrame,
  left: number,
  y: number,
  fanned: boolean,
  options: Options,
): Item[] {
  const text = clientsText[options.language];
  let x = left;
  return (listeners.length > 0 ? listeners : [null]).map((listener, index) => {
    const top = fanned ? y + index * LISTENER.pitch : y + (CARD.height - LISTENER.height) / 2;
    const id = `${kind} ${name} ${listener && !isGap(listener) ? listener.client : 'others'}`;
    let item: Item;
    if (listener && isGap(listener)) item = gapNote(id, text.more(listener.count), x + 4, top + 4, listener);
    else {
      const spans: Span[] = [
        listener
          ? { text: text.client(listener.client), font: 'title' }
          : { text: text.nobody, font: 'note' },
      ];
      const rect = { x, y: top, width: spansWidth(spans) + 16, height: LISTENER.height };
      const tone = listener ? (listener.mark ?? 'plain') : 'empty';
      item = {
        ...box(id, rect, tone, [spans]),
        mark: listener?.mark,
        data: { listener: listener?.client ?? 'none' },
      };
    }
    if (!fanned) x = item.x + item.width + 5;
    return item;
  });
}

export function layoutChannels({ channels, message }: ClientsFrame, options: Options): Drawing {
  const text = clientsText[options.language];
  const narrow = options.width < NARROW;
  const { column, reach } = SIZES[narrow ? 'narrow' : 'wide'];
  const items: Item[] = [];
  const links: Link[] = [];
  const tried: { head: Item; matches: boolean }[] = [];
  const left = message ? column + reach : 0;
  let y = 0;
  for (const channel of channels) {
    if (isGap(channel)) {
      items.push(gapNote(`gap ${channel.id}`, text.moreRows(channel.count), left, y - 2, channel));
      y += 18;
      continue;
    }
    const { kind, name, matches, mark } = channel;
    const fanned = (narrow || options.squeeze < 2) && channel.listeners.length > 1;
    const height = fanned ? (channel.listeners.length - 1) * LISTENER.pitch + LISTENER.height : CARD.height;
    const note = matches === false ? `${text.kinds[kind]} · ${text.noMatch}` : text.kinds[kind];
    const tone = matches === false ? 'muted' : channel.listeners.length > 0 ? 'structure' : 'empty';
    const data = { channel: name, kind, matches };
    const head = card(
      { id: `${kind} ${name}`, name, font: 'strong', note, tone, mark, data },
      left,
      y + (height - CARD.height) / 2,
      column,
      column,
    );
    const listeners = listenerItems(
      channel,
      left + column + (fanned || options.squeeze < 2 ? reach : 20),
      y,
      fanned,
      options,
    );
    items.push(head, ...listeners);
    for (const listener of fanned ? listeners : listeners.slice(0, 1))
      links.push(
        arrow(head, listener, {
          tone: message ? listener.mark : undefined,
          dashed: channel.listeners.length === 0,
        }),
      );
    if (matches !== undefined) tried.push({ head, matches });
    y += height + CARD.pitch - CARD.height;
  }
  if (message) {
    const { copies } = message;
    const note = copies === null ? text.message : text.copies(copies);
    const mark = copies === 0 ? 'removed' : undefined;
    const top = Math.max(0, (y - CARD.pitch) / 2);
    const data = { message: message.text, copies: copies ?? undefined };
    const source = card(
      { id: 'message', name: message.text, font: 'code', note, tone: 'plain', mark, data },
      0,
      top,
      column,
      column,
    );
    items.push(source);
    links.push(
      ...tried.map(({ head, matches }) =>
        arrow(source, head, matches ? { tone: 'visited' } : { dashed: true }),
      ),
    );
  }
  return enclose(items, links);
}
