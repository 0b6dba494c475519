/** What a message on the network is, judged by its bytes alone. */
import type { BusMessage } from '../../engine/cluster/messages';
import { type Bytes, bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import type { Flight, Payload } from '../../engine/machine/flight';
import { type Reply, ReplyParser } from '../../engine/protocol/reply';
import type { Message, MessageContent, Sought } from './api';

const READ_BYTES = 16 * 1024;
const SHOWN_BYTES = 2048;
const LABEL_LENGTH = 36;
const HELLO = '__sentinel__:hello';
const ROUTINE =
  /^(?:ping|info|replconf ack|client setname|(?:publish|subscribe|message) __sentinel__:hello)(?: |$)/i;
/** These only frame the command that matters. */
const FRAMING = /^(?:select|multi|exec|asking)(?: |$)/i;
const TOOLS_SITE = 'redis-cli';
/** The channel on which an application asks the Sentinels. While a master is down, it does so all the time. */
export const DISCOVERY = 'discovery';
/** Their connections are closed and opened again by the dozen in a failover. */
const REDIALLED = new Set(['sentinel', 'hello', DISCOVERY]);

type Gist = Pick<Message, 'label' | 'heartbeat'>;

const gists = new WeakMap<Flight<Payload>, Gist>();

/** As many whole values as its first bytes hold. A piece of a file or of a long value has none. */
function valuesIn(data: Bytes): Reply[] {
  const parser = new ReplyParser();
  const values: Reply[] = [];
  parser.feed(bytes(data.slice(0, READ_BYTES)));
  try {
    for (let next = parser.next(); next; next = parser.next()) values.push(next.reply);
  } catch {
    // The rest is not RESP.
  }
  return values;
}

function textOf(value: Reply): string {
  if ('items' in value) return value.items.slice(0, 8).map(textOf).join(' ');
  if (value.type === 'nil') return '(nil)';
  if ('value' in value) return String(value.value);
  if (value.type === 'bulk' && value.text.startsWith('# ')) return 'INFO';
  return (
    { status: '+', error: '-' }[value.type as string]?.concat(value.text.slice(0, 100)) ??
    value.text.slice(0, 100)
  );
}

function shorten(text: string): string {
  const brief = text.includes(HELLO)
    ? 'hello'
    : text
        .replace(/^SENTINEL (is-master-down)\S+ \S+ \d+/i, '$1')
        .replace(/\b([\da-f]{6})[\da-f]{34}\b/g, '$1..');
  const shown = show(bytes(brief));
  return shown.length > LABEL_LENGTH ? `${shown.slice(0, LABEL_LENGTH - 1)}…` : shown;
}

function gistOfBytes(data: Bytes, { circuit: { channel }, outbound }: Flight<Payload>): Gist {
  const replicating = channel === 'replication';
  if (/^\n+$/.test(data)) return { label: '\\n', heartbeat: true };
  const values = valuesIn(data);
  const all = values.map(textOf);
  if (all.length === 0 || (replicating && data.startsWith('$'))) {
    const command = /^\*\d+\r\n\$\d+\r\n([\w-]+)\r\n/.exec(data)?.[1];
    return { label: command ? `${command} …` : replicating ? 'RDB' : '…', heartbeat: false };
  }
  const told = all.filter((text) => !FRAMING.test(text));
  const isRoutine = (text: string): boolean => {
    // A replica's own PING opens the handshake.
    if (replicating) return ROUTINE.test(text) && !(outbound && /^ping/i.test(text));
    if (channel === DISCOVERY) return !text.startsWith('message ');
    if (channel !== 'sentinel' && channel !== 'hello') return false;
    return outbound
      ? ROUTINE.test(text)
      : values.every((value) => !('items' in value) || ROUTINE.test(textOf(value)));
  };
  const news = told.filter((text) => !isRoutine(text));
  const [first = all[0]!, ...others] = news.length > 0 ? news : told;
  return {
    label: shorten(first) + (others.length > 0 ? ` +${others.length}` : ''),
    heartbeat: told.length > 0 && news.length === 0,
  };
}

function gistOf(flight: Flight<Payload>): Gist {
  const { kind, data, circuit } = flight;
  const closing = kind === 'close' || kind === 'reset';
  if (!data) return { label: '', heartbeat: !closing || REDIALLED.has(circuit.channel) };
  if (typeof data === 'string') return gistOfBytes(bytes(data), flight);
  const message = data as BusMessage;
  const about = 'about' in message ? ` ${message.about.port}` : '';
  return {
    label: message.type.toUpperCase() + about,
    heartbeat: message.type === 'ping' || message.type === 'pong',
  };
}

export function gist(flight: Flight<Payload>): Gist {
  let known = gists.get(flight);
  if (!known) gists.set(flight, (known = gistOf(flight)));
  return known;
}

const isOfApp = ({ circuit }: Flight<Payload>): boolean =>
  (circuit.channel === 'client' || circuit.channel === DISCOVERY) && circuit.dialler !== TOOLS_SITE;

export function passes(
  flight: Flight<Payload>,
  { heartbeats = false, app = true }: Omit<Sought, 'what'>,
): boolean {
  return (app || !isOfApp(flight)) && (heartbeats || !gist(flight).heartbeat);
}

export function describe(flight: Flight<Payload>, serial: number): Message {
  const { from, to, kind, sentAt, arrivesAt, dueAt, lost, circuit, data } = flight;
  return {
    id: String(serial),
    from,
    to,
    channel: circuit.channel,
    kind,
    sentAt,
    arrivesAt,
    dueAt,
    lost,
    ...gist(flight),
    app: isOfApp(flight),
    length: data?.length ?? 0,
  };
}

function fieldsOf(message: BusMessage): MessageContent['fields'] {
  const ranges = (slots: BusMessage['slots']): string =>
    slots
      .slice(0, 20)
      .map(([first, last]) => (first === last ? first : `${first}-${last}`))
      .join(' ') + (slots.length > 20 ? ' …' : '');
  const { type, sender, master, currentEpoch, configEpoch, offset, slots } = message;
  const header = {
    type,
    sender,
    master: master ?? '-',
    currentEpoch,
    configEpoch,
    offset,
    slots: ranges(slots) || '-',
  };
  const fields = Object.entries(header).map(([name, value]): [string, string] => [name, String(value)]);
  if ('about' in message) fields.push(['about', String(message.about.port)]);
  if ('claim' in message) fields.push(['epoch', String(message.epoch)], ['claim', ranges(message.claim)]);
  if ('channel' in message)
    fields.push(
      ['channel', show(bytes(message.channel.slice(0, 100)))],
      ['text', show(bytes(message.text.slice(0, 500)))],
    );
  for (const { address, role, health } of 'gossip' in message ? message.gossip : [])
    fields.push(['gossip', `${address.port} ${role} ${health}`]);
  return fields;
}

export function contentOf(flight: Flight<Payload>, serial: number): MessageContent {
  const { data } = flight;
  const text = typeof data === 'string' ? (data as string) : '';
  const lines = text.slice(0, SHOWN_BYTES).split(/(?<=\r\n)/);
  return {
    ...describe(flight, serial),
    text: lines.map((line) => show(bytes(line))).join('\n'),
    omitted: Math.max(0, text.length - SHOWN_BYTES),
    fields: data && typeof data !== 'string' ? fieldsOf(data as BusMessage) : [],
  };
}
