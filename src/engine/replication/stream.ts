/** A master's writes as one run of bytes. A replica passes its master's bytes on unchanged, so offsets agree all down a chain. */
import { type Bytes, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import { encodeRequest } from '../protocol/request';
import { MAX_BACKLOG } from '../server/limits';
import type { Server } from '../server/server';
import { type Backlog, type BacklogMemory, CHUNK } from './backlog';
import type { History } from './history';
import { RingBacklog } from './ring-backlog';
import { SharedBacklog } from './shared-backlog';

const NO_MEMORY: BacklogMemory = { backlog: 0, replicas: 0, notCounted: 0 };
const NOT_A_WRITE = /^(?:multi|exec|s?publish|script)$/i;

export class Stream {
  /** Null until there is a replica. Without it writes are not even counted. */
  backlog: Backlog | null = null;
  /** The database of the last command. Null makes the next one begin with `SELECT`. */
  selected: number | null = null;

  constructor(
    private readonly server: Server,
    private readonly history: History,
  ) {}

  get size(): number {
    return Math.max(CHUNK, this.server.config.values['repl-backlog-size']);
  }

  get memory(): BacklogMemory {
    return this.backlog?.memory ?? NO_MEMORY;
  }

  open(): void {
    const { heap, profile } = this.server.machine;
    const Kind = profile.traits.backlog === 'ring' ? RingBacklog : SharedBacklog;
    this.backlog ??= new Kind(heap, () => Math.min(this.size, MAX_BACKLOG), this.history.offset + 1);
  }

  close(): void {
    this.backlog?.free();
    this.backlog = null;
  }

  /** `replicationFeedSlaves`. A command that concerns no database has null for one. */
  feed(db: number | null, args: readonly Bytes[]): void {
    const { machine, replication } = this.server;
    if (replication.isReplica) return;
    if (!this.backlog) {
      if (machine.profile.traits.countsWithoutBacklog) this.history.offset++;
      return;
    }
    if (db !== null && db !== this.selected) {
      this.append(encodeRequest([bytes('SELECT'), bytes(String(db))]));
      this.selected = db;
    }
    this.append(encodeRequest(args));
    if (db !== null && machine.network.onWrite && !NOT_A_WRITE.test(args[0]!))
      machine.network.onWrite(this.history);
  }

  append(data: Bytes): void {
    this.server.machine.cpu.charge(COST.command + data.length * COST.byte);
    this.history.offset += data.length;
    this.backlog!.append(data);
  }
}
