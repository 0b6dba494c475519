import { bytes } from '../../engine/data/bytes';
import { ttlOf } from '../../engine/inspect/key-frame';
import type { Clock } from '../../engine/machine/clock';
import type { Station } from '../../engine/machine/station';
import type { App } from './app';
import { Dice } from './dice';
import type { Choice, Exhibit, Fact, Fault, Incident, LabFrame, Localized, Step, Violation } from './frame';
import type { Ground } from './ground';
import { Inbox } from './inbox';
import { Journal } from './journal';
import { KeyNames } from './key-names';
import { cardOf, type Lab, promised, say } from './lab';
import { sleep, type Task } from './op';
import { readable } from './readable';
import { redis } from './redis';
import { Tally } from './tally';
import { Watch } from './watch/watch';
import type { Thread } from './thread';
import { type Duties, Worker } from './worker';

/** By hand the latest are kept. Otherwise one of each kind is, for each such part of the lab's time. */
const KEPT_VIOLATIONS = 30;
const STEPS_BEFORE = 16;

/**
 * One run of a lab: its workers, its traffic and its checker. Times are milliseconds since it began. The checker
 * stands outside the application: it listens and peeks, but sends no command.
 */
export class Scene {
  readonly lab: Lab;
  readonly choice: Choice;
  readonly keys: KeyNames;
  readonly clock: Clock;
  readonly byHand: boolean;
  readonly durationMs: number;
  readonly workers: Worker[] = [];
  readonly journal = new Journal();
  readonly watch = new Watch(this);
  readonly violations: Violation[] = [];
  /** Work that was done right, by its kind. Only a challenge's judge looks at it. */
  readonly credits: Record<string, number> = {};
  /** What `:lab crash` can name besides the workers, with how long the application takes to get over its loss. */
  readonly machines = new Map<string, { crash(): void; recoveryMs: number }>();
  /** The port to which the application sends its commands. */
  primary: number;
  /** How long it waits for a reply. */
  timeoutMs = Infinity;
  running = true;
  /** Null while Redis is being filled. */
  beganAt: number | null = null;
  /** Why it could not begin. */
  failure: string | null = null;
  fault: Fault | null = null;
  /** The thread whose task ran last, or is running. */
  active: Thread | null = null;
  /** Traffic and faults stop this long before the end, so that what is under way can finish. */
  quietMs = 0;

  /** Each line that a worker has run. `words` are those of a Redis command. */
  readonly onStep: ((
    worker: string,
    words: readonly string[],
    result: unknown,
    background: boolean,
  ) => void)[] = [];
  readonly onCrash: ((worker: string) => void)[] = [];
  /** The lab has run to its end. */
  readonly onEnd: (() => void)[] = [];
  facts: () => Fact[] = () => [];
  exhibit: () => Exhibit | null = () => null;
  /** How long each thing that a peak measures has lasted so far. It grows with no step. */
  ongoing: () => Record<string, number> = () => ({});

  private readonly station: Station;
  private readonly stagehand: Worker;
  private readonly streams = new Map<string, Dice>();
  private readonly credited = new Set<string>();
  private readonly tally: Tally;
  private readonly incidents: Incident[] = [];
  private stoppedAt = Infinity;

  /** `leftovers` matches the keys of the lab before it. */
  constructor(
    readonly ground: Ground,
    readonly app: App,
    leftovers: KeyNames | null,
  ) {
    const { lab, choice } = app;
    this.lab = lab;
    this.choice = choice;
    this.keys = new KeyNames(lab.keys);
    this.clock = ground.network.clock;
    this.byHand = choice.byHand;
    this.durationMs = lab.seconds * 1000;
    this.primary = ground.port;
    this.tally = new Tally(lab.counts, this.durationMs);
    this.station = ground.network.station('app');
    this.stagehand = new Worker(this, '', null);
    this.stagehand.spawn(this.prepare(leftovers), (failure) => {
      this.failure = failure;
      if (failure !== null) this.stop();
    });
  }

  get now(): number {
    return this.beganAt === null ? 0 : (Math.min(this.clock.now, this.stoppedAt) - this.beganAt) / 1000;
  }

  /** Whether traffic still arrives. */
  get open(): boolean {
    return this.byHand || this.now < this.durationMs - this.quietMs;
  }

  dice(purpose: string): Dice {
    let dice = this.streams.get(purpose);
    if (!dice) this.streams.set(purpose, (dice = new Dice(this.ground.seed, `lab/${purpose}`)));
    return dice;
  }

  after(ms: number, work: () => void): void {
    this.station.at(this.clock.now + Math.round(ms * 1000), work);
  }

  /** Again and again, `gap` apart, while traffic arrives. By hand, never. */
  repeat(gap: () => number, work: () => void): void {
    if (this.byHand) return;
    this.after(gap(), () => {
      if (!this.open) return;
      work();
      this.repeat(gap, work);
    });
  }

  /** Jobs that arrive `gap` apart, whether or not a worker is free. */
  arrivals<T>(gap: () => number, make: () => T): Inbox<T> {
    const inbox = new Inbox('', make);
    this.repeat(gap, () => inbox.push(make()));
    return inbox;
  }

  /** Uneven gaps that come to `perSecond` on average. */
  rate(perSecond: number): () => number {
    return () => (2000 / perSecond) * this.dice('arrivals').fraction();
  }

  /** `names` is a list, or how many to name from A on. */
  hire(names: number | string[], duties: Duties): void {
    const letters = (length: number): string[] =>
      Array.from({ length }, (_, at) => String.fromCharCode(65 + at));
    for (const name of typeof names === 'number' ? letters(names) : names)
      this.workers.push(new Worker(this, name, duties));
  }

  /** Commands of the lab's own, which are no part of the application. */
  backstage(task: Task): void {
    this.stagehand.spawn(task);
  }

  count(name: string, value = 1): void {
    this.tally.add(name, Math.round(value), this.now);
  }

  /** Where workers contend, name the one that did it. `workers` then counts those who have had a turn. */
  credit(name: string, worker?: string): void {
    this.credits[name] = (this.credits[name] ?? 0) + 1;
    if (worker) this.credits.workers = this.credited.add(worker).size;
  }

  report(label: Localized): void {
    this.incidents.push({ at: this.now, label });
  }

  /** For a violation that comes to light long after its cause. */
  evidence(): Step[] {
    return this.journal.latest(STEPS_BEFORE);
  }

  violate(count: string, worker: string | null, detail: Localized, steps?: Step[]): void {
    const { violations, now } = this;
    this.tally.add(count, 1, now);
    const earlier = violations.findLast((other) => other.count === count);
    if (this.byHand) violations.splice(0, violations.length + 1 - KEPT_VIOLATIONS);
    else if (earlier && now - earlier.at < this.durationMs / KEPT_VIOLATIONS) return;
    const told = say(readable(detail.en), readable(detail.zh));
    violations.push({ count, at: now, worker, detail: told, steps: steps ?? this.evidence() });
  }

  /** A key as it is now, without touching it. `text` is null unless it is a string. */
  peek(name: string, port = this.primary): { text: string | null; ttlMs: number | null } | null {
    const server = this.ground.server(port);
    const db = server?.databases[0];
    const value = db?.keys.peek(bytes(name))?.value;
    if (!server || !db || !value) return null;
    const ttlMs = ttlOf(server, db, bytes(name));
    return ttlMs !== null && ttlMs <= 0 ? null : { text: value.type === 'string' ? value.text : null, ttlMs };
  }

  stop(): void {
    if (!this.running) return;
    this.running = false;
    this.stoppedAt = this.clock.now;
    this.station.kill();
    this.watch.freeze();
    // Keys go on expiring, but what the lab shows stays as it ended.
    const [facts, exhibit, ongoing] = [this.facts(), this.exhibit(), this.ongoing()];
    this.facts = () => facts;
    this.exhibit = () => exhibit;
    this.ongoing = () => ongoing;
    for (const worker of [this.stagehand, ...this.workers]) worker.halt();
    this.app.close();
  }

  /** Ends the lab for a fault in its code. */
  abort(fault: Fault): void {
    this.fault = fault;
    this.stop();
  }

  frame(): LabFrame {
    const { lab, choice } = this;
    const { prevents = [] } = lab.versions[choice.version]!;
    const edited = choice.source !== undefined;
    const promises = Object.fromEntries(
      Object.entries(lab.versions).map(([id, version]) => [
        id,
        edited && id === choice.version ? [] : promised(version, choice.controls),
      ]),
    );
    return {
      ...choice,
      ...this.tally.read(this.ongoing()),
      card: cardOf(choice.lab, lab),
      now: this.now,
      beganAt: this.beganAt ?? this.clock.now,
      running: this.running,
      promises,
      defeated: edited ? [] : prevents.filter((name) => !promises[choice.version]!.includes(name)),
      code: this.app.code,
      fault: this.fault,
      runs: { ...this.journal.runs },
      workers: this.workers.map((worker) => worker.frame()),
      steps: this.journal.latest(),
      violations: [...this.violations],
      incidents: [...this.incidents],
      facts: this.facts(),
      exhibit: this.exhibit(),
      picture: this.watch.picture(),
    };
  }

  private *sweep(leftovers: KeyNames | null): Task {
    // By its reply, whatever the last lab sent has arrived.
    yield* redis('PING');
    const keys = this.ground.server(this.primary)!.databases[0]!.keys.entries();
    const doomed = keys.map(({ key }) => key).filter((key) => leftovers?.test(key));
    // A flush also shrinks the table, so that commands take as long as in a new run.
    if (doomed.length === keys.length) yield* redis('FLUSHDB');
    else if (doomed.length > 0) yield* redis('DEL', ...doomed);
  }

  private *prepare(leftovers: KeyNames | null): Task {
    const { lab, choice } = this;
    yield* this.sweep(leftovers);
    // Redis counts whole milliseconds. Starting on one makes a seed play alike, but for blocking time-outs.
    yield* sleep(1 - (this.clock.now % 1000) / 1000);
    yield* lab.stage(this, this.app.join(this), choice.controls) ?? [];
    this.beganAt = this.clock.now;
    if (this.byHand) return;
    this.after(this.durationMs, () => {
      for (const listener of this.onEnd) listener();
      this.stop();
    });
  }
}
