import type { Clock } from './clock';

/** What work costs, in nanoseconds. `docs/fidelity.md` sets the results beside the real server's. */
export const COST = {
  /** One read or write on a socket. */
  systemCall: 2000,
  /** Asking which sockets are ready, and then each socket that the poller has to look at. */
  poll: 1000,
  polledSocket: 100,
  /** Dealing sockets out to the I/O threads, and seeing that they have finished. */
  handOver: 2000,
  /** Cutting one request into its arguments. */
  parse: 100,
  /** Looking up and dispatching a command. */
  command: 200,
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
  /** For `INFO cpu`, in nanoseconds: the kernel's time, and how much of `spent` that is; the I/O threads'; and the children's. */
  readonly times = { kernel: 0, spentInKernel: 0, threadsKernel: 0, children: 0, childrenKernel: 0 };
  private settled = 0;
  private slept = 0;
  private wallReading = 0;

  /** On the wall clock, work takes the time that it really takes, and `modelled` is false. */
  constructor(
    private readonly clock: Clock,
    readonly modelled: boolean,
  ) {}

  charge(nanos: number): void {
    this.spent += nanos;
  }

  chargeKernel(nanos: number): void {
    this.spent += nanos;
    this.times.kernel += nanos;
    this.times.spentInKernel += nanos;
  }

  /** The world's time plus the work done since, in microseconds. */
  get now(): number {
    return this.modelled ? this.clock.now + Math.ceil((this.spent - this.settled) / 1000) : this.clock.now;
  }

  /** The same, not rounded. */
  get exact(): number {
    return this.modelled ? this.clock.now + (this.spent - this.settled) / 1000 : this.clock.now;
  }

  /** Nanoseconds, for timing a piece of work. On the wall clock they are real ones. */
  get stopwatch(): number {
    if (!this.clock.wall) return this.spent + this.slept;
    return (this.wallReading = this.clock.wall() * 1000);
  }

  /** Reading the wall clock takes a tenth as long as a `GET`, so in a pipeline one's end is the next one's start. */
  get lastReading(): number {
    return this.wallReading || this.stopwatch;
  }

  /** Other work has been done since the last reading. */
  forgetReading(): void {
    this.wallReading = 0;
  }

  /** Settles, and returns the time at which a further `micros` of doing nothing are over. */
  sleep(micros: number): number {
    this.slept += micros * 1000;
    return Math.max(this.settle(), Math.ceil(this.clock.wall?.() ?? -Infinity)) + micros;
  }

  /** Returns the time at which the work so far is paid for. The caller does nothing more until then. */
  settle(): number {
    const end = this.now;
    this.settled = this.spent;
    return end;
  }
}
