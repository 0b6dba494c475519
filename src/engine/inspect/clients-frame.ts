/** Who waits for which key, whose transaction holds what, and who listens to which channel. */
import { type Bytes, bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { ClientsTrail } from './clients-trail';
import type { Gap, Mark } from './frames';
import { between, gap, pageOf } from './lens';
import { firstItems } from './quicklist-frame';
import type {
  ChannelFrame,
  ClientsFrame,
  HolderFrame,
  QueueFrame,
  TransactionFrame,
  WaiterFrame,
} from './server-frames';

/** From a connection's ID to the number by which the user knows it. */
export type Numbering = (id: number) => number;

const SHOWN = {
  clients: 6,
  holders: 4,
  rows: 4,
  waiters: 4,
  woken: 2,
  items: 6,
  watched: 2,
  queued: 4,
  listeners: 4,
  words: 8,
};

const DROP_SHOWN_MS = 60_000;

interface View {
  server: Server;
  numberOf: Numbering;
  trail: ClientsTrail;
}

/** The first few, and the one in hand wherever it is. */
function some<T, Shown>(
  all: Iterable<T>,
  total: number,
  most: number,
  inHand: T | undefined,
  show: (element: T) => Shown,
): (Shown | Gap)[] {
  const first: T[] = [];
  for (const element of all) if (first.push(element) === most) break;
  if (inHand === undefined || first.includes(inHand))
    return [...first.map(show), ...gap('after', total - first.length)];
  return [...first.slice(0, -1).map(show), ...gap('after', total - most), show(inHand)];
}

function commandText(args: readonly Bytes[]): string {
  return (
    args
      .slice(0, SHOWN.words)
      .map((word) => label(word))
      .join(' ') + (args.length > SHOWN.words ? ' …' : '')
  );
}

function inHand({ server, trail }: View, among: { has(client: Client): boolean }): Client | undefined {
  const client = server.clients.all.get(trail.client ?? 0);
  return client && among.has(client) ? client : undefined;
}

function frameItems({ server }: View, db: number, key: Bytes): QueueFrame['items'] {
  const value = server.databases[db]?.keys.peek(key)?.value;
  if (value?.type !== 'list') return [];
  const texts = firstItems(server.machine, value, SHOWN.items);
  return [...texts.map((text) => ({ text })), ...gap('after', value.length - texts.length)];
}

function frameQueue(view: View, db: number, key: Bytes, queue: ReadonlySet<Client>): QueueFrame {
  const { server, numberOf, trail } = view;
  const kind = trail.event?.kind;
  const woken = trail.woken
    .filter((each) => each.key === key)
    .slice(-SHOWN.woken)
    .map(({ client, reply, taken }): WaiterFrame => ({
      client: numberOf(client),
      command: server.clients.all.get(client)?.lastCommand?.toUpperCase() ?? '',
      leftMs: null,
      reply,
      taken,
      mark: kind === 'block.wake' && client === trail.client ? 'new' : undefined,
    }));
  const waiters = some(
    queue,
    queue.size,
    SHOWN.waiters - woken.length,
    inHand(view, queue),
    (client): WaiterFrame => {
      const { call, wait } = server.blocking.clients.get(client)!;
      const own = client.id === trail.client;
      return {
        client: numberOf(client.id),
        command: call.name.toUpperCase(),
        leftMs: wait.deadline === null ? null : Math.max(0, wait.deadline - server.machine.date),
        reply: null,
        mark: own && kind === 'block.wait' ? 'new' : own && key === trail.name ? 'current' : undefined,
      };
    },
  );
  const items = frameItems(view, db, key);
  return { db, key: label(key), ready: trail.readyKeys.has(key), items, waiters: [...woken, ...waiters] };
}

function frameQueues(view: View): ClientsFrame['queues'] {
  const { server, trail } = view;
  const all = [...server.blocking.queues].flatMap(([db, queues]) =>
    [...queues].map(([key, queue]) => ({ db, key, queue })),
  );
  // The last waiter takes its queue with it.
  if (trail.event?.kind === 'block.wake' && !all.some(({ key }) => key === trail.name)) {
    const db = server.clients.all.get(trail.client!)?.db ?? 0;
    all.unshift({ db, key: bytes(trail.name!), queue: new Set() });
  }
  const current = all.find(({ key }) => key === trail.name);
  return some(all, all.length, SHOWN.rows, current, ({ db, key, queue }) => frameQueue(view, db, key, queue));
}

function frameTransaction({ server, numberOf, trail }: View, client: Client): TransactionFrame {
  const event = client.id === trail.client ? trail.event : null;
  const watches = server.watches.clients.get(client) ?? [];
  const watch = event ? watches.find(({ key }) => key === trail.name) : undefined;
  const queue = client.transaction?.queue ?? [];
  // Only one transaction runs at a time, and its client may not block meanwhile.
  const running = client.mayBlock && event?.kind !== 'multi.done' ? 0 : trail.running;
  const dropped =
    event?.kind === 'multi.discard' || (event?.kind === 'multi.check' && event.vars.verdict !== 'run');
  const markOf = (index: number): Mark | undefined => {
    if (dropped || (index <= running && trail.failed.has(index))) return 'removed';
    if (event?.kind === 'multi.queue' && event.vars.kept && index === queue.length) return 'new';
    return index === running ? 'current' : index < running ? 'visited' : undefined;
  };
  const page = pageOf(queue.length, SHOWN.queued, running > 0 ? running - 1 : undefined, queue.length);
  const commands = queue.slice(page.offset, page.offset + page.size).map(({ args }, place) => {
    const index = page.offset + place + 1;
    return {
      index,
      text: commandText(args),
      failed: index <= running && trail.failed.has(index),
      mark: markOf(index),
    };
  });
  const changed = event?.kind === 'watch.touch' || !server.watches.hold(client);
  return {
    client: numberOf(client.id),
    open: client.transaction !== null,
    doomed: client.transaction?.refused ? 'refused' : changed ? 'changed' : null,
    watched: some(watches, watches.length, SHOWN.watched, watch, (each) => ({
      key: label(each.key),
      mark: each !== watch ? undefined : event?.kind === 'watch.add' ? 'new' : 'removed',
    })),
    queue: between(page, commands),
    mark: event?.kind === 'multi.begin' ? 'new' : event?.kind === 'multi.check' ? 'current' : undefined,
  };
}

function frameChannel(
  view: View,
  kind: ChannelFrame['kind'],
  name: Bytes,
  listeners: ReadonlySet<Client>,
): ChannelFrame {
  const { numberOf, trail } = view;
  const { event, message } = trail;
  const way = kind === 'pattern' ? name : null;
  const matches = kind === 'pattern' ? trail.matches.get(name) : message?.channel === name || undefined;
  const joined =
    event?.kind === 'pubsub.subscribe' && name === trail.name && event.vars.pattern === (way !== null);
  const current = message?.copies === null && matches !== undefined && trail.pattern === way;
  return {
    kind,
    name: label(name),
    matches,
    mark: current ? 'current' : matches ? 'visited' : undefined,
    listeners: some(listeners, listeners.size, SHOWN.listeners, inHand(view, listeners), ({ id }) => ({
      client: numberOf(id),
      mark:
        (joined && id === trail.client) || (matches && trail.delivered.get(way)?.has(id)) ? 'new' : undefined,
    })),
  };
}

function frameChannels(view: View): ClientsFrame['channels'] {
  const { subscribers } = view.server.pubsub;
  const { message, name, pattern } = view.trail;
  const wanted = bytes(message?.channel ?? name ?? '');
  const kinds = ['channel', 'shard', 'pattern'] as const;
  // A message has its channel in the picture, even if nobody listens to it.
  const unheard = message && !subscribers.channel.has(wanted) && !subscribers.shard.has(wanted);
  return kinds.flatMap((kind) => {
    const table = subscribers[kind];
    const focus = kind === 'pattern' && pattern !== null ? bytes(pattern) : wanted;
    const shown = some(
      table.keys(),
      table.size,
      SHOWN.rows - 1,
      table.has(focus) ? focus : undefined,
      (each) => frameChannel(view, kind, each, table.get(each)!),
    ).map((each) => ('gap' in each ? { ...each, id: kind } : each));
    return unheard && kind === 'channel' ? [frameChannel(view, kind, wanted, new Set()), ...shown] : shown;
  });
}

function stateOf({ server, trail }: View, client: Client): ClientsFrame['clients'][number]['state'] {
  const { blocking, watches } = server;
  if (blocking.has(client)) return 'blocked';
  if (trail.woken.some((each) => each.client === client.id)) return 'woken';
  if (client.transaction) return 'multi';
  if (client.monitoring) return 'monitor';
  if (client.subscribed) return 'subscribed';
  return watches.clients.has(client) || client.watchBroken ? 'watching' : 'idle';
}

function frameHolder({ server, numberOf }: View, client: Client): HolderFrame {
  const { input, output, queuedBytes, total } = client.memory!;
  const mostly = (part: number): boolean => part > total / 2 && part > 64 * 1024;
  const { type } = client;
  return {
    client: numberOf(client.id),
    bytes: total,
    most: mostly(output)
      ? 'replies'
      : mostly(queuedBytes)
        ? 'queue'
        : mostly(input)
          ? 'requests'
          : 'connection',
    limit: server.config.values['client-output-buffer-limit'][type === 'master' ? 'normal' : type].hard,
    spared: client.noEvict,
  };
}

function frameHoldings(view: View, all: Client[]): ClientsFrame['memory'] {
  const { server, numberOf } = view;
  const { dropped, forAll } = server.clients.limits;
  const holders = all.map((client) => frameHolder(view, client));
  const recent = dropped && server.machine.date - dropped.at < DROP_SHOWN_MS;
  const gone = recent && { ...dropped, client: numberOf(dropped.id) };
  return {
    bytes: holders.reduce((sum, { bytes }, at) => sum + (all[at]!.master || all[at]!.replica ? 0 : bytes), 0),
    limit: forAll,
    dropped: gone && !holders.some(({ client }) => client === gone.client) ? gone : null,
    holders: holders.sort((a, b) => b.bytes - a.bytes).slice(0, SHOWN.holders),
  };
}

export function frameClients(server: Server, numberOf: Numbering, trail = new ClientsTrail()): ClientsFrame {
  const view = { server, numberOf, trail };
  const all = [...server.clients.all.values()].sort((a, b) => numberOf(a.id) - numberOf(b.id));
  const dealing = all.filter(
    (client) => client.transaction || client.watchBroken || server.watches.clients.has(client),
  );
  const { message } = trail;
  return {
    view: 'clients',
    connected: all.length,
    clients: all
      .slice(0, SHOWN.clients)
      .map((client) => ({ client: numberOf(client.id), state: stateOf(view, client) })),
    memory: frameHoldings(view, all),
    queues: frameQueues(view),
    transactions: some(
      dealing,
      dealing.length,
      SHOWN.rows - 1,
      dealing.find(({ id }) => id === trail.client),
      (client) => frameTransaction(view, client),
    ),
    channels: frameChannels(view),
    message: message && {
      ...message,
      channel: label(bytes(message.channel)),
      text: label(bytes(message.text)),
    },
  };
}
