/**
 * The append-only file (`aof.c`). A write goes into a buffer, from there into the page cache just before the
 * replies are sent, and from there to the disk when `appendfsync` says so.
 */
import { type Bytes, EMPTY, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { DiskFile } from '../machine/disk';
import type { Address } from '../machine/heap';
import { encodeRequest } from '../protocol/request';
import type { RewriteBuffer } from '../releases/6.2/rewrite-buffer';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { AofFiles } from './aof-files';
import { timestampLine } from './formats';
import { NO_SPACE, exit, fsync, seconds, write } from './waits';

/** A buffer smaller than this is kept for the next pass. */
const REUSED_BUFFER = 4000;
const MOST_POSTPONED_SECONDS = 2;
const SECONDS_BETWEEN_COMPLAINTS = 30;

export class Aof {
  /** It is `starting` from `CONFIG SET appendonly yes` until a rewrite has given it a base. */
  state: 'off' | 'starting' | 'on' = 'off';
  readonly files: AofFiles;
  /** The incremental file that is being appended to. */
  file: DiskFile | null = null;
  buffer = EMPTY;
  /** Of all its files, now and after the last rewrite. */
  size = 0;
  baseSize = 0;
  writeOk = true;
  /** The fsyncs that the background thread has yet to finish. */
  pendingSyncs = 0;
  postponedSince: number | null = null;
  /** Of the ledger: while it is not on, its files hold every write up to this one. */
  restingMark = 0;
  /** While a single file is being rewritten, every write is copied to this too. */
  rewriteBuffer: RewriteBuffer | null = null;
  private bufferAddress: Address | null = null;
  private selected = -1;
  private syncAskedUpTo = 0;
  private lastSync: number;
  private lastTimestamp = 0;
  private lastComplaint = 0;

  constructor(private readonly server: Server) {
    this.files = server.machine.profile.parts.aofFiles?.(server) ?? new AofFiles(server);
    this.lastSync = this.second;
  }

  get bufferMemory(): number {
    return this.ownMemory + (this.rewriteBuffer?.memory ?? 0);
  }

  private get ownMemory(): number {
    return this.bufferAddress === null ? 0 : this.server.machine.heap.sizeAt(this.bufferAddress);
  }

  /** Of the ledger: the last write that would outlive the process. */
  get cachedMark(): number {
    return this.state === 'on' ? this.file!.mark : this.restingMark;
  }

  /** The same for a power cut. */
  get syncedMark(): number {
    if (this.state !== 'on') return this.restingMark;
    const files = this.files.manifest.increments.map(({ name }) => this.files.find(name));
    const dirty = files.find((file) => file && file.synced < file.size);
    return Math.min(this.cachedMark, dirty?.syncedMark ?? Infinity);
  }

  /** `feedAppendOnlyFile` */
  feed(db: number | null, args: readonly Bytes[]): void {
    if (!this.file && !this.rewriteBuffer) return;
    const { config, machine } = this.server;
    let text = '';
    if (config.values['aof-timestamp-enabled'] && this.second > this.lastTimestamp) {
      this.lastTimestamp = this.second;
      text += timestampLine(machine.date);
    }
    if (db !== null && db !== this.selected) text += encodeRequest([bytes('SELECT'), bytes(String(db))]);
    this.selected = db ?? this.selected;
    text += encodeRequest(args);
    machine.cpu.charge(COST.command + text.length * COST.byte);
    this.rewriteBuffer?.append(text);
    if (!this.file) return;

    const { heap } = machine;
    const length = this.buffer.length + text.length;
    this.bufferAddress ??= heap.allocate(2 * length);
    if (length > this.ownMemory) this.bufferAddress = heap.resize(this.bufferAddress, 2 * length);
    heap.touch(this.bufferAddress + this.buffer.length, text.length);
    this.buffer = bytes(this.buffer + text);
  }

  /** `flushAppendOnlyFile`. Unless forced, it waits up to two seconds for an fsync that a write would block on. */
  *flush(force = false): Suspension {
    const { file } = this;
    if (!file) return;
    const { config, latency, machine, persistence, propagation } = this.server;
    const policy = config.values.appendfsync;
    const syncing = policy === 'everysec' && this.pendingSyncs > 0;
    if (this.buffer !== '') {
      const late = syncing && !force;
      if (late && this.postpones()) return;
      const { length } = this.buffer;
      const { start } = latency;
      const written = yield* write(machine, file, this.buffer);
      latency.since(
        `aof-write-${syncing ? 'pending-fsync' : persistence.child ? 'active-child' : 'alone'}`,
        start,
      );
      latency.since('aof-write', start);
      this.postponedSince = null;
      if (!written) return yield* this.failToWrite();
      if (!this.writeOk) machine.warn('AOF write error looks solved, Redis can write again.');
      this.writeOk = true;
      this.size += length;
      this.buffer = EMPTY;
      if (this.ownMemory >= REUSED_BUFFER) this.freeBuffer();
      file.mark = propagation.ledger.count;
      machine.trace?.disk?.('aof.write', { bytes: length, policy, late });
    } else {
      // A write that logs nothing is as safe as those before it.
      file.mark = propagation.ledger.count;
      if (syncing || file.size === this.syncAskedUpTo) return;
    }

    if (config.values['no-appendfsync-on-rewrite'] && persistence.child) return;
    if (policy === 'always') {
      const { start } = latency;
      yield* this.sync();
      latency.since('aof-fsync-always', start);
    } else if (policy === 'everysec' && this.second > this.lastSync) {
      if (!syncing) this.syncInBackground();
      this.lastSync = this.second;
    }
  }

  /** An fsync that the server waits for. */
  *sync(): Suspension {
    const { file } = this;
    if (!file) return;
    const { machine } = this.server;
    const start = machine.cpu.now;
    machine.trace?.disk?.('aof.sync', { bytes: file.size - file.synced, background: false });
    yield* fsync(machine, file);
    this.syncAskedUpTo = file.size;
    this.lastSync = this.second;
    machine.trace?.disk?.('aof.synced', { background: false, micros: machine.cpu.now - start });
  }

  /** Goes on in another file. The last one is synced in the background, so a power cut can still tear it. */
  switchTo(file: DiskFile): void {
    if (this.file) this.syncInBackground();
    this.file = file;
    file.mark = file.syncedMark = this.server.propagation.ledger.count;
    this.syncAskedUpTo = file.size;
    this.lastSync = this.second;
    this.selected = -1;
  }

  /** The copy has to start with a `SELECT` of its own. Null ends it, and drops what has not been used. */
  copyWritesTo(buffer: RewriteBuffer | null): void {
    this.rewriteBuffer?.discard();
    this.rewriteBuffer = buffer;
    this.selected = -1;
  }

  close(): void {
    this.file = this.postponedSince = null;
    this.buffer = EMPTY;
    this.freeBuffer();
  }

  private freeBuffer(): void {
    if (this.bufferAddress !== null) this.server.machine.heap.free(this.bufferAddress);
    this.bufferAddress = null;
  }

  private get second(): number {
    return seconds(this.server.machine.date);
  }

  syncInBackground(): void {
    const { machine } = this.server;
    const file = this.file!;
    const start = machine.cpu.now;
    const end = machine.disk.sync(file, start);
    this.syncAskedUpTo = file.size;
    this.pendingSyncs++;
    machine.trace?.disk?.('aof.sync', { bytes: file.size - file.synced, background: true });
    machine.at(end, () => {
      this.pendingSyncs--;
      machine.trace?.disk?.('aof.synced', { background: true, micros: end - start });
    });
  }

  private postpones(): boolean {
    const { machine, stats } = this.server;
    if (this.postponedSince === null) {
      this.postponedSince = this.second;
      machine.trace?.disk?.('aof.postpone', { buffered: this.buffer.length });
    }
    if (this.second - this.postponedSince < MOST_POSTPONED_SECONDS) return true;
    stats.count.delayedSyncs++;
    machine.notice(
      'Asynchronous AOF fsync is taking too long (disk is busy?). Writing the AOF buffer without waiting for ' +
        'fsync to complete, this may slow down Redis.',
    );
    return false;
  }

  /** The buffer is kept for another try. Under `always` the replies promise too much to be sent, so it exits. */
  private *failToWrite(): Suspension {
    const { config, machine } = this.server;
    const { free } = machine.disk;
    const { length } = this.buffer;
    if (this.second - this.lastComplaint > SECONDS_BETWEEN_COMPLAINTS) {
      this.lastComplaint = this.second;
      if (free === 0) machine.warn(`Error writing to the AOF file: ${NO_SPACE}`);
      else machine.warn(`Short write while writing to the AOF file: (nwritten=${free}, expected=${length})`);
    }
    const fatal = config.values.appendfsync === 'always';
    if (this.writeOk) machine.trace?.disk?.('aof.full', { buffered: length, fatal });
    this.writeOk = false;
    if (!fatal) return;
    machine.warn("Can't recover from AOF write error when the AOF fsync policy is 'always'. Exiting...");
    yield* exit(machine, 'error');
  }
}
