import { type Bytes, detach } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Call, Handlers } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import {
  SYNTAX_ERROR,
  deadlineAfter,
  error,
  int64,
  keyword,
  long,
  positive,
  readOptions,
  wordOf,
  wrongSubcommand,
} from './arguments';

type Filter = (client: Client) => boolean;

export function setName(client: Pick<Client, 'name'>, name: Bytes): void {
  if (/[^!-~]/.test(name)) throw error('Client names cannot contain spaces, newlines or special characters.');
  client.name = detach(name);
}

function flagsOf({ blocking }: Server, client: Client): string {
  const flags = {
    O: client.monitoring,
    S: client.replica,
    M: client.master,
    P: client.subscribed,
    x: client.transaction,
    b: blocking.has(client) || client.postponed,
    t: client.tracking,
    R: client.tracking?.broken,
    B: client.tracking?.mode === 'bcast',
    d: client.watchBroken,
    c: client.closing,
    r: client.readOnly,
    e: client.noEvict,
    T: client.noTouch,
  };
  return Object.entries(flags).reduce((text, [letter, on]) => (on ? text + letter : text), '') || 'N';
}

/** `catClientInfoString`. A client that is not connected holds no memory. */
export function describeClient(server: Server, client: Client): string {
  const secondsSince = (date: number): number => Math.floor(server.now / 1000) - Math.floor(date / 1000);
  const { channel, pattern, shard } = client.subscriptions;
  const { memory } = client;
  const { query, replies } = memory ?? {};
  // It may be asking about itself, in the middle of a transaction.
  replies?.place();
  const fields = {
    id: client.id,
    addr: client.address,
    laddr: client.socket?.address,
    fd: client.fd,
    name: client.name,
    age: secondsSince(client.connectedAt),
    idle: secondsSince(client.activeAt),
    flags: flagsOf(server, client),
    db: client.db,
    sub: channel.size,
    psub: pattern.size,
    ssub: shard.size,
    multi: client.transaction?.queue.length ?? -1,
    qbuf: query?.length ?? 0,
    'qbuf-free': query ? query.capacity - query.length : 0,
    'argv-mem': memory?.argumentBytes ?? 0,
    'multi-mem': memory?.queuedBytes ?? 0,
    rbs: replies?.size ?? 0,
    rbp: replies?.peak ?? 0,
    obl: replies?.filled ?? 0,
    oll: client.replica?.reader?.blockCount ?? replies?.blocks.length ?? 0,
    omem: memory?.output ?? 0,
    'tot-mem': memory?.total ?? 0,
    events: client.socket?.unsent ? 'rw' : 'r',
    cmd: client.lastCommand ?? 'NULL',
    user: client.user ?? '(superuser)',
    redir: client.tracking?.redirect ?? -1,
    resp: client.reply.protocol,
  };
  const own = server.machine.profile.parts.clientFields?.(fields, client, server) ?? fields;
  const pairs = Object.entries(own).map(([name, value]) => `${name}=${value}`);
  return pairs.join(' ');
}

function ofType(text: Bytes): Filter {
  const type = wordOf(text);
  if (!['normal', 'pubsub', 'master', 'replica', 'slave'].includes(type))
    throw error(`Unknown client type '${text}'`);
  return (client) => client.type === type.replace('slave', 'replica');
}

function listed({ args, server }: Call): Client[] {
  const { all } = server.clients;
  if (args.length === 2) return [...all.values()];
  const by = wordOf(args[2]!);
  if (by === 'type' && args.length === 4) return [...all.values()].filter(ofType(args[3]!));
  if (by !== 'id' || args.length === 3) throw SYNTAX_ERROR;
  return args.slice(3).flatMap((id) => all.get(Number(int64(id, 'Invalid client ID'))) ?? []);
}

function readKillFilters(call: Call): Filter[] {
  const { args, client: self, server } = call;
  if (args.length === 3) return [(client) => client.address === args[2]];
  const notSelf: Filter = (client) => client !== self;
  const filters: Record<string, Filter> = { skipme: notSelf };
  readOptions(args, 2, {
    id: (text) => {
      const id = positive(text, 'client-id should be greater than 0');
      filters.id = (client) => client.id === id;
    },
    type: (text) => (filters.type = ofType(text)),
    addr: (text) => (filters.addr = (client) => client.address === text),
    laddr: (text) => (filters.laddr = (client) => client.socket?.address === text),
    user: (text) => {
      if (!(server.acl?.users.has(text) ?? text === 'default')) throw error(`No such user '${text}'`);
      filters.user = (client) => client.user === text;
    },
    skipme: (text) => (filters.skipme = keyword(text, 'yes', 'no') === 'yes' ? notSelf : () => true),
    ...server.machine.profile.parts.killFilters?.(call, filters),
  });
  return Object.values(filters);
}

/** An optional last word, which is one of two. */
function readMode<const K extends string>(args: readonly Bytes[], choices: [K, K], message: string): K {
  if (args.length > 4) throw wrongSubcommand(args);
  const mode = args[3] === undefined ? choices[0] : choices.find((choice) => choice === wordOf(args[3]!));
  if (!mode) throw error(message);
  return mode;
}

export const clientCommands: Handlers = {
  'client|id': ({ client, reply }) => reply.integer(client.id),
  'client|info': ({ client, reply, server }) => reply.verbatim(`${describeClient(server, client)}\n`),
  'client|list': (call) =>
    call.reply.verbatim(
      listed(call)
        .map((client) => `${describeClient(call.server, client)}\n`)
        .join(''),
    ),

  'client|getname': ({ client, reply }) => reply.bulkOrNil(client.name || null),
  'client|setname': ({ args, client, reply }) => {
    setName(client, args[2]!);
    reply.ok();
  },

  'client|kill': (call) => {
    const { args, client: self, reply, server } = call;
    const filters = readKillFilters(call);
    const doomed = [...server.clients.all.values()].filter((client) => filters.every((keep) => keep(client)));
    for (const client of doomed) {
      if (client === self) client.closing = true;
      else server.clients.drop(client);
    }
    if (args.length > 3) reply.integer(doomed.length);
    else if (doomed.length > 0) reply.ok();
    else throw error('No such client');
  },

  'client|unblock': ({ args, reply, server }) => {
    const reason = readMode(args, ['timeout', 'error'], 'CLIENT UNBLOCK reason should be TIMEOUT or ERROR');
    const target = server.clients.all.get(long(args[2]!));
    const why = reason === 'error' ? new ReplyError('UNBLOCKED client unblocked via CLIENT UNBLOCK') : null;
    reply.integer(Number(target !== undefined && server.blocking.interrupt(target, why)));
  },

  'client|pause': ({ args, reply, server }) => {
    const holds = readMode(args, ['all', 'write'], 'CLIENT PAUSE mode must be WRITE or ALL');
    const millis = Number(int64(args[2]!, 'timeout is not an integer or out of range'));
    server.pause.start(holds, deadlineAfter(server.now, millis) ?? 0);
    reply.ok();
  },
  'client|unpause': ({ reply, server }) => {
    server.pause.end();
    reply.ok();
  },

  'client|reply': ({ args, client, reply }) => {
    const mode = keyword(args[2]!, 'on', 'off', 'skip');
    if (mode !== 'skip' || client.replies !== 'off') client.setReplies(mode);
    if (mode === 'on') reply.ok();
  },

  'client|no-evict': ({ args, client, reply }) => {
    client.noEvict = keyword(args[2]!, 'on', 'off') === 'on';
    reply.ok();
  },
};
