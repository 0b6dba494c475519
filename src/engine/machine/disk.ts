/**
 * A machine's disk, and the kernel's page cache in front of it. Both outlive a process; only the disk outlives
 * the power. Files are only ever appended to, so what is safe of each is a prefix: its first `synced` bytes.
 *
 * Two things are simpler than on Linux. Making, renaming and removing a file are safe at once, and the device
 * finishes one flush before it starts the next.
 */
import { type Bytes, copyInto } from '../data/bytes';
import type { Budget } from './budget';
import type { Clock } from './clock';
import type { Random } from './random';

interface DiskSpeed {
  /** Of one `write`, which only reaches the page cache. */
  writeMicros: number;
  /** Of one `fsync`, apart from its bytes. */
  syncMicros: number;
  bytesPerSecond: number;
}

export const SSD: DiskSpeed = { writeMicros: 10, syncMicros: 1000, bytesPerSecond: 500e6 };
export const INSTANT: DiskSpeed = { writeMicros: 0, syncMicros: 0, bytesPerSecond: Infinity };
/**
 * Of one disk, and of all a world's together. A full server needs five times its data at most: an RDB file and
 * an AOF's base, each beside its successor, and the AOF's increment.
 */
export const DISK_CAPACITY = 3 * 2 ** 30;
/** A file is one array, and a browser gives none of 2 GB. */
const MAX_FILE = 2 ** 30;

/** Linux looks every five seconds for pages that have been dirty for thirty. */
const WRITE_BACK_EVERY = 5e6;
const WRITE_BACK_AGE = 30e6;

export class DiskFile {
  size: number;
  synced: number;
  /** The device has been asked to take this much. */
  flushing: number;
  /** The writer's own count of how far it has got, and what that was at the end of the synced part. */
  mark = 0;
  syncedMark = 0;
  /** The first write after each flush began, for as long as it is not safe itself. */
  firstWrites: { end: number; at: number }[] = [];
  /** A flush that began before the last of these counts for nothing. */
  truncations = 0;
  /** The virtual time at which it was made, or last written to. */
  changedAt = 0;

  constructor(private buffer: Uint8Array = new Uint8Array(0)) {
    this.size = this.synced = this.flushing = buffer.length;
  }

  /** As a reader sees it, page cache and all. Later writes leave this array alone. */
  get data(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  extend(data: Bytes | Uint8Array): void {
    const size = this.size + data.length;
    if (size > this.buffer.length) {
      const larger = new Uint8Array(Math.ceil(size * 1.5));
      larger.set(this.data);
      this.buffer = larger;
    }
    if (typeof data === 'string') copyInto(this.buffer, this.size, data);
    else this.buffer.set(data, this.size);
    this.size = size;
  }

  truncate(size: number): void {
    this.buffer = this.buffer.subarray(0, size);
    this.size = size;
    this.synced = Math.min(this.synced, size);
    this.flushing = this.synced;
    this.firstWrites = this.synced < size ? [{ end: size, at: this.firstWrites[0]!.at }] : [];
    this.truncations++;
  }
}

/** What a power cut did to a file. `fragment` bytes of a write that was under way follow what was synced. */
export interface Damage {
  path: string;
  lost: number;
  fragment: number;
}

export class Disk {
  /** By path, from the server's directory. */
  readonly files = new Map<string, DiskFile>();
  capacity = DISK_CAPACITY;
  /** Hears that more of some file is safe, whether a process or the kernel asked for that. */
  onSynced: (() => void) | null = null;
  private busyUntil = -Infinity;
  private writeBackSet = false;
  private powerCuts = 0;

  constructor(
    private readonly clock: Clock,
    private readonly random: Random,
    public speed: DiskSpeed,
    private readonly budget?: Budget,
  ) {}

  get used(): number {
    let used = 0;
    for (const { size } of this.files.values()) used += size;
    return used;
  }

  get free(): number {
    return Math.max(0, Math.min(this.capacity - this.used, DISK_CAPACITY - (this.budget?.onDisks ?? 0)));
  }

  /** Makes an empty file, in place of any other of that name. */
  create(path: string): DiskFile {
    return this.put(path, new Uint8Array(0));
  }

  /** A file from outside, safe at once. `data` is neither copied nor ever written to. */
  put(path: string, data: Uint8Array): DiskFile {
    const file = new DiskFile(data);
    file.changedAt = this.clock.now;
    this.files.set(path, file);
    return file;
  }

  /** When it was last changed, in Unix milliseconds. */
  dateOf({ changedAt }: DiskFile): number {
    return this.clock.startDate + Math.floor(changedAt / 1000);
  }

  remove(path: string): void {
    this.files.delete(path);
  }

  /** False if there is no such file. */
  rename(from: string, to: string): boolean {
    const file = this.files.get(from);
    if (!file) return false;
    this.files.delete(from);
    this.files.set(to, file);
    return true;
  }

  /** `write`. If there is no room for all of it, it writes nothing and returns false. */
  append(file: DiskFile, data: Bytes | Uint8Array): boolean {
    if (data.length > this.free || file.size + data.length > MAX_FILE) return false;
    if (file.size === file.flushing)
      file.firstWrites.push({ end: file.size + data.length, at: this.clock.now });
    file.extend(data);
    file.changedAt = this.clock.now;
    this.setWriteBack();
    return true;
  }

  /** `fsync`, called at the time `from`. Returns the time at which all that the file holds now is safe. */
  sync(file: DiskFile, from = this.clock.now): number {
    const { size, mark, truncations } = file;
    const micros = this.speed.syncMicros + this.transferMicros(size - file.flushing);
    file.flushing = size;
    this.busyUntil = Math.max(from, this.busyUntil) + micros;
    this.whilePowered(this.busyUntil, () => {
      if (file.truncations !== truncations) return;
      file.synced = size;
      file.syncedMark = mark;
      file.firstWrites = file.firstWrites.filter(({ end }) => end > size);
      this.onSynced?.();
    });
    return this.busyUntil;
  }

  transferMicros(size: number): number {
    return Math.ceil((size * 1e6) / this.speed.bytesPerSecond);
  }

  /** Loses the page cache. Half the time, the oldest write in it had begun to reach the disk. */
  cutPower(): Damage[] {
    this.powerCuts++;
    this.busyUntil = -Infinity;
    this.writeBackSet = false;
    const dirty = [...this.files].filter(([, file]) => file.synced < file.size);
    dirty.sort(([, a], [, b]) => a.firstWrites[0]!.at - b.firstWrites[0]!.at);
    return dirty.map(([path, file], place) => {
      const torn = place === 0 && this.random.below(2) === 0;
      const fragment = torn ? this.random.below(file.firstWrites[0]!.end - file.synced) : 0;
      const lost = file.size - file.synced - fragment;
      file.synced += fragment;
      file.truncate(file.synced);
      return { path, lost, fragment };
    });
  }

  private setWriteBack(): void {
    if (this.writeBackSet) return;
    this.writeBackSet = true;
    this.whilePowered(this.clock.now + WRITE_BACK_EVERY, () => {
      this.writeBackSet = false;
      for (const file of this.files.values()) {
        if (file.flushing === file.size) continue;
        if (this.clock.now - file.firstWrites.at(-1)!.at >= WRITE_BACK_AGE) this.sync(file);
        else this.setWriteBack();
      }
    });
  }

  private whilePowered(time: number, run: () => void): void {
    const { powerCuts } = this;
    this.clock.at(time, () => {
      if (this.powerCuts === powerCuts) run();
    });
  }
}
