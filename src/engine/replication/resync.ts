/** A master's answer to `PSYNC`: the bytes that the replica has missed if it can, and otherwise everything. */
import type { Resync, Verdict } from './event-kinds';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import type { Replica } from './replica';

type Request = Omit<Resync, 'verdict'>;

/** `masterTryPartialResynchronization`: first the history has to match, and then the backlog to reach. */
function judge({ askedId, askedOffset, id, previous, first, offset }: Request): Verdict {
  if (askedId === null) return 'noHistory';
  const asked = askedId.toLowerCase();
  if (asked !== id) {
    if (asked !== previous?.id) return 'unknownId';
    if (askedOffset > previous.upTo) return 'diverged';
  }
  if (first === null) return 'noBacklog';
  if (askedOffset < first) return 'tooOld';
  if (askedOffset > offset + 1) return 'ahead';
  return asked === id ? 'continue' : 'continuePrevious';
}

export function* resync(
  server: Server,
  replica: Replica,
  askedId: string | null,
  askedOffset: number,
): Suspension {
  const { history, stream } = server.replication;
  const { id, previous, offset } = history;
  const first = stream.backlog?.first ?? null;
  const request = { replica: replica.greeting.port, askedId, askedOffset, id, previous, first, offset };
  const record = { ...request, verdict: replica.old ? 'oldCommand' : judge(request) } as const;
  server.replication.remember(record);
  if (record.verdict === 'continue' || record.verdict === 'continuePrevious') resume(server, replica, record);
  else yield* startOver(server, replica, record);
}

function resume({ machine, replication, stats }: Server, replica: Replica, record: Resync): void {
  const { askedOffset, id, offset } = record;
  stats.count.partialSyncs++;
  replica.state = 'online';
  replica.reader = replication.stream.backlog!.open(askedOffset);
  replication.replicas.add(replica);
  replica.send(replica.greeting.psync2 ? `+CONTINUE ${id}\r\n` : '+CONTINUE\r\n');
  machine.notice(
    `Partial resynchronization request from ${replica.greeting.name} accepted. ` +
      `Sending ${offset + 1 - askedOffset} bytes of backlog starting from offset ${askedOffset}.`,
  );
  machine.announce('repl.partial', record);
  replication.replicas.countGood();
}

function* startOver(server: Server, replica: Replica, record: Resync): Suspension {
  const { machine, replication, stats } = server;
  const { history, stream } = replication;
  explain(server, replica.greeting.name, record);
  stats.count.fullSyncs++;
  if (record.askedId !== null) stats.count.refusedPartialSyncs++;
  replication.replicas.add(replica);
  if (!stream.backlog) {
    history.startAfresh();
    stream.open();
    machine.notice(
      `Replication backlog created, my new replication IDs are '${history.id}' and '${history.previousId}'`,
    );
  }
  machine.announce('repl.full', record);
  yield* replication.fullSync.admit(replica);
}

function explain({ machine, replication }: Server, name: string, record: Resync): void {
  const { askedId, askedOffset, id, offset, previous, verdict } = record;
  const refused = 'Partial resynchronization not accepted:';
  if (verdict === 'oldCommand') return;
  if (verdict === 'noHistory') return machine.notice(`Full resync requested by replica ${name}`);
  if (verdict === 'unknownId')
    return machine.notice(
      `${refused} Replication ID mismatch (Replica asked for '${askedId}', ` +
        `my replication IDs are '${id}' and '${replication.history.previousId}')`,
    );
  if (verdict === 'diverged')
    return machine.notice(
      `${refused} Requested offset for second ID was ${askedOffset}, but I can reply up to ${previous!.upTo}`,
    );
  machine.notice(
    `Unable to partial resync with replica ${name} for lack of backlog (Replica request was: ${askedOffset}).`,
  );
  if (askedOffset > offset)
    machine.warn(
      `Warning: replica ${name} tried to PSYNC with an offset that is greater than the master replication offset.`,
    );
}
