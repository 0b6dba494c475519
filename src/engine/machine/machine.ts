import { SipHash } from '../data/siphash';
import type { Bytes } from '../data/bytes';
import type { Budget } from './budget';
import type { Clock } from './clock';
import { Cpu } from './cpu';
import { Disk, INSTANT, SSD } from './disk';
import type { EventKind, EventVars, NodeEvent } from '../events';
import { Heap } from './heap';
import type { Site } from './links';
import { Log, type Role } from './log';
import type { Network, Socket } from './network';
import { type Build, type Profile, profileOf } from './profile';
import { Random } from './random';
import type { Station } from './station';
import type { Tracer } from './tracer';

export interface MachineOptions {
  clock: Clock;
  network: Network;
  /** Any version but the default needs `loadProfile` first. */
  profile: Build;
  seed: number;
  /** Tells this machine's random streams from those of the others in its world. */
  name: string;
  /** Its name on the network, if that is another. */
  site?: Site;
  /** Whether work costs virtual time. It does unless the world follows the wall clock. */
  modelCost: boolean;
  /** A machine that is not in a world has only its own limits. */
  budget?: Budget;
  outside?: Outside;
}

/** The real process, if real clients reach this server. */
export interface Outside {
  /** Tools read it from `INFO` to send signals, so a made-up one could end some other program. */
  pid: number;
  /** Listens on another real port. False if that cannot be had, and then the old one stays. */
  moveTo?: (port: number) => Promise<boolean>;
}

/** A hash keeps the bits that a table could use, and stays a small integer for the JavaScript engine. */
const HASH_MASK = 2 ** 30 - 1;

const FIRST_PID = 1000;

/** What a process finds left by those that ran on the machine before it. */
interface Inheritance {
  disk: Disk;
  log: Log;
  earlierStarts: number;
}

export type Halt = 'kill' | 'power' | 'shutdown' | 'error';

export function newDisk({ clock, seed, name, modelCost, budget }: MachineOptions): Disk {
  return new Disk(clock, new Random(seed, `${name}/disk`), modelCost ? SSD : INSTANT, budget);
}

/** What a process runs on. Nothing in the engine reaches time, chance or memory in any other way. */
export class Machine {
  readonly clock: Clock;
  readonly network: Network;
  readonly station: Station;
  readonly profile: Profile;
  readonly cpu: Cpu;
  readonly heap: Heap;
  readonly budget: Budget | undefined;
  /** One stream per purpose, so that a change to one mechanism leaves the others' draws alone. */
  readonly random: Readonly<Record<'heights' | 'sampling' | 'lfu' | 'identity', Random>>;
  readonly disk: Disk;
  readonly log: Log;
  readonly pid: number;
  readonly outside: Outside | undefined;
  /** A new random stream, for a purpose of its own. */
  readonly stream: (purpose: string) => Random;
  role: Role = 'M';
  trace: Tracer | null = null;
  /** False once the process has ended. The next one gets a `Machine` of its own. */
  alive = true;
  onHalt: (how: Halt) => void = () => {};

  private interrupted: Tracer | null = null;
  private children = 0;
  private readonly sipHash: SipHash;
  private lastKey: Bytes | null = null;
  private lastHash = 0;

  constructor(
    options: MachineOptions,
    { disk, log, earlierStarts }: Inheritance = { disk: newDisk(options), log: new Log(), earlierStarts: 0 },
  ) {
    const { clock, network, profile, seed, modelCost } = options;
    const name = earlierStarts === 0 ? options.name : `${options.name}/restart ${earlierStarts}`;
    this.budget = options.budget;
    this.outside = options.outside;
    this.disk = disk;
    this.log = log;
    this.pid = options.outside?.pid ?? FIRST_PID * (earlierStarts + 1);
    this.clock = clock;
    this.network = network;
    this.station = network.station(options.site ?? options.name);
    this.profile = profileOf(profile);
    this.cpu = new Cpu(clock, modelCost);
    this.heap = new Heap(profile.quantum, this.cpu, this.profile.traits.usage);
    const stream = (purpose: string): Random => new Random(seed, `${name}/${purpose}`);
    this.stream = stream;
    this.random = {
      heights: stream('heights'),
      sampling: stream('sampling'),
      lfu: stream('lfu'),
      identity: stream('identity'),
    };
    const hashKey = stream('hash');
    this.sipHash = new SipHash(Uint32Array.from({ length: 4 }, () => hashKey.uint32()));
  }

  /** The tracer, if it wants every step. */
  get closeTrace(): Tracer | null {
    return this.trace?.skims ? null : this.trace;
  }

  /** Unix milliseconds, by this process's own clock. */
  get date(): number {
    return this.clock.startDate + Math.floor(this.cpu.now / 1000);
  }

  /** The same in microseconds. */
  get micros(): number {
    return this.clock.startDate * 1000 + this.cpu.now;
  }

  /** The process's dict hash. A command asks for the same key's several times, so the last one is kept. */
  hash(key: Bytes): number {
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastHash = this.sipHash.hash(key) & HASH_MASK;
    }
    return this.lastHash;
  }

  /** A timer that waits while the process is paused, and dies with it. */
  at(time: number, run: () => void): void {
    this.station.at(time, run);
  }

  listen(port: number, accept: (socket: Socket) => void): void {
    this.station.listen(port, accept);
  }

  /** Call it once the state has changed: whoever listens may look at this process there and then. */
  announce<K extends EventKind>(kind: K, vars: EventVars[K]): void {
    this.network.onEvent?.({ site: this.station.site, at: this.clock.now, kind, vars } as NodeEvent);
  }

  nextPid(): number {
    return this.pid + ++this.children;
  }

  notice(message: string): void {
    this.log.write(this.pid, this.role, this.date, false, message);
  }

  warn(message: string): void {
    this.log.write(this.pid, this.role, this.date, true, message);
  }

  /** Ends the process and its child, wherever they have got to. */
  halt(how: Halt): void {
    if (!this.alive) return;
    this.alive = false;
    this.resumeTrace();
    this.trace?.end();
    if (how === 'power') this.station.cutPower();
    else this.station.kill();
    this.onHalt(how);
  }

  /** For work that comes in the middle of a traced command. It may be the end of the process. */
  interruptTrace(): void {
    this.interrupted = this.trace;
    this.trace = null;
  }

  resumeTrace(): void {
    this.trace ??= this.interrupted;
    this.interrupted = null;
  }

  /** Runs work whose steps would only be noise, such as each insert of a conversion. */
  untraced<T>(work: () => T): T {
    const { trace } = this;
    this.trace = null;
    try {
      return work();
    } finally {
      this.trace = trace;
    }
  }
}
