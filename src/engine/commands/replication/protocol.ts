/** The commands that masters and replicas send each other. */
import { type Bytes, detach } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import { seconds } from '../../persistence/waits';
import { ReplyError } from '../../protocol/error';
import { Greeting, Replica } from '../../replication/replica';
import { resync } from '../../replication/resync';
import type { Call, Handlers, Suspension } from '../../server/call';
import { notModelled } from '../../server/limits';
import { cString, error, inRange, long, refuseIf, wordOf } from '../arguments';
import { describeClient } from '../client';

const LONGEST_HOST = 255;

/** The last step of `FAILOVER`: the master that asks has become this server's replica. */
function takeOver({ args, client, server }: Call): void {
  const { machine, replication } = server;
  machine.warn(`Failover request received for replid ${args[1]}.`);
  if (!replication.isReplica) throw error("PSYNC FAILOVER can't be sent to a master.");
  if (wordOf(args[1]!) !== replication.history.id) throw error('PSYNC FAILOVER replid must match my replid.');
  replication.promote();
  machine.notice(`MASTER MODE enabled (failover request from '${describeClient(server, client)}')`);
}

function* sync(call: Call): Suspension {
  const { args, client, name, reply, server } = call;
  const { failover, link } = server.replication;
  if (client.replica || client.monitoring) return;
  if (args.length > 3 && wordOf(args[3]!) === 'failover') takeOver(call);
  else if (link && !link.client && !failover.plan)
    throw new ReplyError("NOMASTERLINK Can't SYNC while not connected with my master");
  if (failover.plan) throw new ReplyError("NOMASTERLINK Can't SYNC while failing over");
  if (reply.size > 0) throw error('SYNC and PSYNC are invalid with pending output');
  if (!client.socket) throw error('This Redis command is not allowed from script');

  const greeting = (client.greeting ??= new Greeting());
  server.machine.notice(`Replica ${greeting.name} asks for synchronization`);
  const old = name === 'sync';
  const id = old || args[1]!.startsWith('?') ? null : detach(args[1]!).slice(0, 64);
  yield* resync(server, new Replica(server, client, greeting, old), id, old ? -1 : long(args[2]!));
}

function acknowledge({ client: { replica }, server }: Call, text: Bytes): Suspension | undefined {
  const offset = parseInt64(text);
  if (!replica || offset === null) return undefined;
  replica.acked = Math.max(replica.acked, Number(offset));
  replica.heardAt = seconds(server.machine.date);
  if (replica.state === 'waitingForSnapshot') return noticeChild(server, replica);
  replica.awaitsAck = false;
  return undefined;
}

/** The ACK that follows a diskless snapshot usually comes before the cron has seen the child end. */
function* noticeChild({ persistence }: Call['server'], replica: Replica): Suspension {
  yield* persistence.reap();
  replica.awaitsAck = false;
}

function replconf(call: Call): Suspension | void {
  const { args, client, reply, server } = call;
  refuseIf(args.length % 2 === 0);
  for (let at = 1; at < args.length; at += 2) {
    const option = wordOf(args[at]!);
    const value = args[at + 1]!;
    if (option === 'ack') return acknowledge(call, value);
    if (option === 'getack') return server.replication.link?.acknowledge();
    const greeting = (client.greeting ??= new Greeting());
    if (option === 'listening-port') greeting.port = long(value);
    else if (option === 'ip-address') {
      if (value.length > LONGEST_HOST)
        throw error(`REPLCONF ip-address provided by replica instance is too long: ${value.length} bytes`);
      greeting.ip = detach(value);
    } else if (option === 'capa') {
      const capability = wordOf(value);
      if (capability === 'eof' || capability === 'psync2') greeting[capability] = true;
    } else if (option === 'rdb-only') greeting.snapshotOnly = inRange(value, 0, 1) === 1;
    else if (option === 'rdb-filter-only') throw notModelled('REPLCONF RDB-FILTER-ONLY');
    else throw error(`Unrecognized REPLCONF option: ${cString(args[at]!)}`);
  }
  reply.ok();
}

export const protocolCommands: Handlers = { sync, psync: sync, replconf };
