/** `XGROUP`: making and removing groups and their consumers. */
import { foldCase } from '../../data/bytes';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import type { Stream } from '../../structures/stream';
import { Group } from '../../structures/stream-group';
import { StreamValue } from '../../values/stream';
import { error, int64 } from '../arguments';
import {
  anyId,
  bookkeeping,
  findGroup,
  requireSubcommandGroup,
  strictId,
  subcommandError,
} from './arguments';

function readGroupOptions(call: Call): { makeStream: boolean; entriesRead: bigint | null } {
  const { args, name } = call;
  let makeStream = false;
  let entriesRead = -1n;
  for (let at = 5; at < args.length;) {
    const option = foldCase(args[at++]!);
    if (option === 'mkstream' && name === 'xgroup|create') makeStream = true;
    else if (option === 'entriesread' && at < args.length) entriesRead = BigInt(int64(args[at++]!));
    else throw subcommandError(call);
    if (entriesRead < -1n) throw error('value for ENTRIESREAD must be positive or -1');
  }
  return { makeStream, entriesRead: entriesRead < 0n ? null : entriesRead };
}

/** In some releases a group cannot have read more than was ever added. */
function capped({ server }: Call, stream: Stream | undefined, read: bigint | null): bigint | null {
  const added = stream?.entriesAdded ?? 0n;
  return server.machine.profile.traits.lagRules === 'trims' && read !== null && read > added ? added : read;
}

export function requireStream({ args, db }: Call): Stream {
  const value = db.edit(args[2]!, 'stream');
  if (value) return value.store;
  throw error(
    'The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM ' +
      'option to create an empty stream automatically.',
  );
}

export const groupCommands: Handlers = {
  'xgroup|create': (call) => {
    const { args, db, reply, server } = call;
    const [key, name] = [args[2]!, args[3]!];
    const { makeStream, entriesRead } = readGroupOptions(call);
    const known = makeStream ? db.edit(key, 'stream')?.store : requireStream(call);
    if (args.length > 8) throw subcommandError(call);
    const id = args[4] === '$' ? (known?.lastId ?? 0n) : strictId(args[4]!);
    if (findGroup(known, name)) throw new ReplyError('BUSYGROUP Consumer Group name already exists');

    Group.create(
      known ?? db.add(key, StreamValue.create(server)).store,
      name,
      id,
      capped(call, known, entriesRead),
    );
    if (known) bookkeeping(call, key, 'xgroup-create');
    else db.changed(key, 't', 'xgroup-create');
    reply.ok();
  },

  'xgroup|setid': (call) => {
    const { args, reply } = call;
    const { entriesRead } = readGroupOptions(call);
    const stream = requireStream(call);
    const group = requireSubcommandGroup(call, stream);
    if (args.length > 7) throw subcommandError(call);
    group.moveTo(args[4] === '$' ? stream.lastId : anyId(args[4]!), capped(call, stream, entriesRead));
    bookkeeping(call, args[2]!, 'xgroup-setid');
    reply.ok();
  },

  'xgroup|destroy': (call) => {
    const { args, db, reply, server } = call;
    const group = findGroup(requireStream(call), args[3]!);
    if (!group) return reply.integer(0);
    group.destroy();
    bookkeeping(call, args[2]!, 'xgroup-destroy');
    server.blocking.signal(db.id, args[2]);
    reply.integer(1);
  },

  'xgroup|createconsumer': (call) => {
    const { args, reply } = call;
    const group = requireSubcommandGroup(call, requireStream(call));
    if (group.consumers.find(args[4]!)) return reply.integer(0);
    group.addConsumer(args[4]!);
    bookkeeping(call, args[2]!, 'xgroup-createconsumer');
    reply.integer(1);
  },

  'xgroup|delconsumer': (call) => {
    const { args, reply } = call;
    const group = requireSubcommandGroup(call, requireStream(call));
    const consumer = group.consumers.find(args[4]!);
    reply.integer(consumer?.pending.size ?? 0);
    if (!consumer) return;
    group.removeConsumer(consumer);
    bookkeeping(call, args[2]!, 'xgroup-delconsumer');
  },
};
