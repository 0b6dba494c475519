/** `SHUTDOWN`. A master first holds back its writes, and gives its replicas some time to catch up. */
import { ReplyError } from '../protocol/error';
import { type Replica, STATE_NAMES } from '../replication/replica';
import type { Call, Suspension } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { type ShutdownOptions, shutDown } from './lifecycle';

const FAILED = new ReplyError('ERR Errors trying to SHUTDOWN. Check logs.');

export class Shutdown {
  /** While it waits. The deadline is in Unix milliseconds. */
  pending: (ShutdownOptions & { deadline: number }) | null = null;
  private readonly askers = new Set<Client>();

  constructor(private readonly server: Server) {}

  *request(call: Call, options: ShutdownOptions, now: boolean): Suspension {
    const { blocking, config, dispatcher, machine, pause, replication } = this.server;
    const patience = config.values['shutdown-timeout'];
    if (!this.pending) {
      machine.warn('User requested shutdown...');
      // In the middle of a script no cron would run to end the wait.
      const waits = machine.profile.traits.seamlessRestart && !now && patience > 0 && !dispatcher.busy;
      if (!waits || this.lagging.length === 0) {
        yield* this.finish(options);
        throw FAILED;
      }
      this.pending = { ...options, deadline: machine.date + patience * 1000 };
      if (!pause.holds) replication.replicas.askForAcks();
      pause.start('write', Infinity, 'shutdown');
      machine.notice('Waiting for replicas before shutting down.');
    }
    const { client } = call;
    if (!client.mayBlock) throw FAILED;
    this.askers.add(client);
    blocking.block(call, {
      keys: [],
      deadline: null,
      serve: () => false,
      onEnd: () => this.askers.delete(client),
    });
  }

  /** Each tick of the cron, while it is pending. */
  *tick(): Suspension {
    const { pending } = this;
    if (this.lagging.length > 0 && this.server.machine.date < pending!.deadline) return;
    yield* this.finish(pending!);
    this.cancel();
  }

  cancel(): void {
    const { blocking, pause } = this.server;
    this.pending = null;
    for (const client of this.askers) blocking.interrupt(client, FAILED);
    pause.end('shutdown');
  }

  private get lagging(): Replica[] {
    const { offset, replicas } = this.server.replication;
    return [...replicas.all].filter(({ acked }) => acked !== offset);
  }

  private finish(options: ShutdownOptions): Suspension {
    const { machine, replication } = this.server;
    const { lagging } = this;
    const { size } = replication.replicas.all;
    for (const { acked, greeting, lag, state } of lagging)
      machine.warn(
        `Lagging replica ${greeting.name} reported offset ${replication.offset - acked} behind master, ` +
          `lag=${lag}, state=${STATE_NAMES[state]}.`,
      );
    if (size > 0)
      machine.notice(`${size - lagging.length} of ${size} replicas are in sync when shutting down.`);
    return shutDown(this.server, options);
  }
}
