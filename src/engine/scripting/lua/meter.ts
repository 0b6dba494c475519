/** What a script uses of time and memory, and when it is due to pause. */
import type { Cpu } from '../../machine/cpu';
import type { Pause } from '../../server/call';
import { beyondLimit } from '../../server/limits';

/** In nanoseconds. They err on the slow side, so that a browser reaches `BUSY` no later than a server would. */
export const LUA_COST = {
  instruction: 10,
  /** Entering a library function, or switching to another thread. */
  call: 300,
  allocation: 80,
  byte: 1,
  /** Reading a pattern or a format, before any of its parts. */
  parse: 1000,
  /** One move of the pattern matcher. */
  match: 15,
  /** Converting one value to or from JSON, MessagePack or a reply. */
  value: 250,
} as const;

const MAX_MEGABYTES = 128;
const SLICE_NANOS = 1e6;
const MAX_UNPAUSED_NANOS = 1e9;

export const OUT_OF_MEMORY = beyondLimit(`${MAX_MEGABYTES} MB of Lua memory`);
const NO_PAUSE = beyondLimit('1 second inside one Lua metamethod, iterator or library call');

/** Work that may stop on the way. */
export type Pausing<Result> = Generator<Pause, Result, void>;

/** The script's own pause, as opposed to one in a command that it called. It may be abandoned here. */
export const SLICE: Pause = { micros: 0, progress: null };

export class Meter {
  /** Bytes that Lua holds, garbage included. */
  memory = 0;
  private pausedAt = 0;
  private cpu: Pick<Cpu, 'spent' | 'charge'> = { spent: 0, charge: () => {} };

  /** Work before this is free: a real server sets Lua up as it starts. */
  attach(cpu: Cpu): void {
    this.cpu = cpu;
  }

  get due(): boolean {
    return this.cpu.spent - this.pausedAt >= SLICE_NANOS;
  }

  startSlice(): void {
    this.pausedAt = this.cpu.spent;
  }

  charge(nanos: number): void {
    this.cpu.charge(nanos);
  }

  /** Charges for work that cannot pause, and ends the script if there is too much of it. */
  spend(nanos: number): void {
    if (this.cpu.spent + nanos - this.pausedAt > MAX_UNPAUSED_NANOS) throw NO_PAUSE;
    this.cpu.charge(nanos);
  }

  hasRoom(size: number): boolean {
    return this.memory + size <= MAX_MEGABYTES * 2 ** 20;
  }

  requireRoom(size: number): void {
    if (!this.hasRoom(size)) throw OUT_OF_MEMORY;
  }
}
