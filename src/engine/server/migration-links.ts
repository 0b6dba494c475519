/** The connections of `MIGRATE`, on which the server waits as it does on no other. They are kept for the next key. */
import type { Bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import type { Socket } from '../machine/socket';
import type { Waiting } from '../persistence/waits';
import { type Reply, ReplyParser } from '../protocol/reply';

const IDLE_MICROS = 10e6;
/** It looks for an answer this often at first, and less often the longer it has waited. */
const POLL = { micros: 20, share: 1 / 32 };

class MigrationLink {
  /** The database that is selected at the other end, if that is certain. */
  db: number | null = null;
  closed = false;
  usedAt = 0;
  private readonly replies = new ReplyParser();

  constructor(
    private readonly machine: Machine,
    private readonly socket: Socket,
  ) {
    socket.onData = (data) => this.replies.feed(data);
    socket.onClose = socket.onFail = () => (this.closed = true);
  }

  send(data: Bytes): void {
    this.usedAt = this.machine.clock.now;
    this.socket.send(data, this.machine.cpu.now);
  }

  close(): void {
    this.closed = true;
    this.socket.close(this.machine.cpu.now);
  }

  *opened(timeoutMs: number): Waiting<boolean> {
    return (yield* this.until(() => this.socket.connected, timeoutMs)) !== null;
  }

  /** Null if the connection has ended, or has been still for the whole time-out. */
  read(timeoutMs: number): Waiting<Reply | null> {
    return this.until(() => this.replies.next()?.reply, timeoutMs);
  }

  private *until<T>(look: () => T | false | undefined, timeoutMs: number): Waiting<T | null> {
    const { clock } = this.machine;
    for (let since = clock.now, { room } = this.socket; ;) {
      const found = look();
      if (found) return found;
      if (room !== this.socket.room) [since, room] = [clock.now, this.socket.room];
      const waited = clock.now - since;
      const left = timeoutMs * 1000 - waited;
      if (this.closed || left <= 0) return null;
      yield {
        micros: Math.min(left, Math.max(POLL.micros, Math.floor(waited * POLL.share))),
        progress: null,
      };
    }
  }
}

export class MigrationLinks {
  /** By `host:port`. */
  readonly open = new Map<string, MigrationLink>();

  /** Null if no connection can be made in time. */
  *take(machine: Machine, host: string, port: number, timeoutMs: number): Waiting<MigrationLink | null> {
    const address = `${host}:${port}`;
    const kept = this.open.get(address);
    if (kept && !kept.closed) return kept;
    this.open.delete(address);
    const link = new MigrationLink(machine, machine.station.dial(port, 'migrate', host));
    if (yield* link.opened(timeoutMs)) this.open.set(address, link);
    else link.close();
    return link.closed ? null : link;
  }

  /** `migrateCloseTimedoutSockets` */
  tend(now: number): void {
    for (const [address, link] of this.open) {
      if (now - link.usedAt > IDLE_MICROS) link.close();
      if (link.closed) this.open.delete(address);
    }
  }
}
