/** The data of one instant, on its way into a file. The server writes it itself in `SAVE`, and otherwise a child does. */
import { type Bytes, bytes, toArray } from '../data/bytes';
import type { DiskFile } from '../machine/disk';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import type { Chunk } from './formats';
import type { Waiting } from './waits';

/** A real server saves about two million small keys a second. */
const KEY_MICROS = 0.35;
const BYTE_MICROS = 0.005;
/** Even a small snapshot is written in many pieces, so that it can be caught halfway. */
const LEAST_PIECES = 32;
const PIECE_BYTES = 64 * 1024;
const INCREMENTAL_SYNC_BYTES = 4 * 1024 * 1024;
const FIRST_KEYS = 12;
/** Of a file that may soon be gone, this much is kept to be looked at. */
export const EXCERPT_BYTES = 2048;

export class SnapshotWriter {
  readonly keys: number;
  /** Of the ledger: it holds every write up to this one. */
  readonly mark: number;
  readonly firstKeys: Bytes[] = [];
  /** The first bytes, which stay to be looked at. */
  head: Uint8Array = new Uint8Array(0);
  size = 0;
  keysWritten = 0;
  written = 0;
  /** The time spent serialising so far, and the pieces handed to the kernel. */
  workMicros = 0;
  writes = 0;
  state: 'writing' | 'syncing' | 'done' | 'failed' | 'killed' = 'writing';
  /** Adds to the file once the data is safe in it. False if the disk is full. */
  finishing: ((file: DiskFile) => Waiting<boolean>) | null = null;
  private pieces: { data: Uint8Array; keys: number }[] = [];
  private readonly keyDelay: number;

  constructor(
    private readonly server: Server,
    readonly temporary: string,
    private readonly target: string,
    private readonly syncsAsItGoes: boolean,
  ) {
    this.keys = server.databases.reduce((sum, db) => sum + db.keys.size, 0);
    this.mark = server.propagation.ledger.count;
    // A negative delay is one microsecond for so many keys.
    const delay = server.config.values['rdb-key-save-delay'];
    this.keyDelay = delay < 0 ? -1 / delay : delay;
  }

  /** Takes all the bytes now. The pauses take no virtual time: they let a page draw while a large one is made. */
  *capture(chunks: Iterable<Chunk>): Suspension {
    let text = '';
    let head = '';
    let keys = 0;
    let taken = 0;
    let pausedAt = 0;
    const cut = (): void => {
      this.pieces.push({ data: toArray(bytes(text)), keys });
      head += text.slice(0, EXCERPT_BYTES - head.length);
      this.size += text.length;
      taken += keys;
      [text, keys] = ['', 0];
    };
    for (const { data, key } of chunks) {
      text += data;
      if (key === null) continue;
      if (this.firstKeys.length < FIRST_KEYS) this.firstKeys.push(key);
      if (++keys * LEAST_PIECES < this.keys && text.length < PIECE_BYTES) continue;
      cut();
      if (this.size - pausedAt < PIECE_BYTES) continue;
      pausedAt = this.size;
      yield { micros: 0, progress: taken / this.keys };
    }
    if (text !== '') cut();
    this.head = toArray(bytes(head));
  }

  /** Temporary file, fsync, rename: a crash at any point leaves the old file whole. False if the disk is full. */
  *write(child: boolean): Waiting<boolean> {
    const { machine } = this.server;
    const { disk } = machine;
    const file = disk.create(this.temporary);
    for (const { data, keys } of this.pieces) {
      yield this.pause(this.microsFor(keys, data) + disk.speed.writeMicros);
      if (!disk.append(file, data)) return this.fail();
      this.keysWritten += keys;
      this.written = file.size;
      if (child && keys > 0)
        machine.trace?.disk?.('fork.progress', {
          keys: this.keysWritten,
          total: this.keys,
          bytes: file.size,
        });
      if (this.syncsAsItGoes && file.size - file.flushing >= INCREMENTAL_SYNC_BYTES) yield* this.sync(file);
    }
    this.pieces = [];
    this.state = 'syncing';
    machine.trace?.disk?.('save.written', { file: this.temporary, keys: this.keys, bytes: file.size, child });
    yield* this.sync(file);
    if (this.finishing && !(yield* this.finishing(file))) return this.fail();
    if (!disk.rename(this.temporary, this.target)) return this.fail();
    this.state = 'done';
    machine.trace?.disk?.('save.rename', { from: this.temporary, to: this.target });
    return true;
  }

  /** For a snapshot that never touches the disk. It stops if `sink` returns false. */
  *pour(sink: (data: Uint8Array, last: boolean) => Waiting<boolean>): Waiting<boolean> {
    for (const { data, keys } of this.pieces) {
      yield this.pause(this.microsFor(keys, data));
      if (!(yield* sink(data, this.written + data.length === this.size))) break;
      this.keysWritten += keys;
      this.written += data.length;
    }
    this.pieces = [];
    this.state = this.written === this.size ? 'done' : 'killed';
    return this.state === 'done';
  }

  abandon(state: 'failed' | 'killed'): void {
    this.state = state;
    this.pieces = [];
    this.server.machine.disk.remove(this.temporary);
  }

  private microsFor(keys: number, data: Uint8Array): number {
    const work = this.server.machine.cpu.modelled ? keys * KEY_MICROS + data.length * BYTE_MICROS : 0;
    this.workMicros += work;
    this.writes++;
    return Math.ceil(work + keys * this.keyDelay);
  }

  private fail(): false {
    this.abandon('failed');
    this.server.machine.trace?.disk?.('save.failed', { file: this.temporary, bytes: this.written });
    return false;
  }

  private *sync(file: DiskFile): Suspension {
    const { clock, disk } = this.server.machine;
    yield this.pause(disk.sync(file) - clock.now);
  }

  private pause(micros: number): { micros: number; progress: number } {
    return { micros, progress: this.written / Math.max(1, this.size) };
  }
}
