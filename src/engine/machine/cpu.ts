import type { Clock } from './clock';

/** What work costs, in nanoseconds. `docs/fidelity.md` sets the results beside the real server's. */
export const COST = {
  /** One read or write on a socket. */
  systemCall: 2000,
  /** Parsing, looking up and dispatching a command. */
  command: 300,
  /** Following a pointer: a bucket, a dict entry, a skiplist or quicklist node. */
  hop: 40,
  /** Passing one entry of a packed block. */
  packedEntry: 10,
  /** One `malloc` or `free`. */
  allocation: 30,
  /** Copying a byte. */
  byte: 0.125,
} as const;

/** A process's own clock. Work is charged as it is done, and becomes time when the event loop settles it. */
export class Cpu {
  /** Nanoseconds of work, ever. */
  spent = 0;
  private settled = 0;

  /** On the wall clock, work takes the time that it really takes, and `modelled` is false. */
  constructor(
    private readonly clock: Clock,
    private readonly modelled: boolean,
  ) {}

  charge(nanos: number): void {
    this.spent += nanos;
  }

  /** The world's time plus the work done since, in microseconds. */
  get now(): number {
    return this.modelled ? this.clock.now + Math.ceil((this.spent - this.settled) / 1000) : this.clock.now;
  }

  /** Returns the time at which the work so far is paid for. The caller does nothing more until then. */
  settle(): number {
    const end = this.now;
    this.settled = this.spent;
    return end;
  }
}
