import type { Station } from '../../engine/machine/station';
import type { Mishap, Step, WorkerFrame } from './frame';
import type { Wire } from './ground';
import { Lane } from './journal';
import { act, idle, type Op, type Task } from './op';
import type { Scene } from './scene';
import { Thread } from './thread';

/** Code takes time: up to this long passes before each line. */
const JITTER_MS = 1;
/** How long stepping an idle worker waits for a job to come. */
const JOB_PATIENCE_MS = 2000;
/** After a job that failed. */
const BACK_OFF_MS = 100;
const TRAIL = 6;
/** After a job that ran no line, which would otherwise be repeated for ever at one instant. */
const REST_MS = { traffic: 10, byHand: 500 };

/** It may strike before each line of a job but the first, and at a line that repeats only once. */
export interface Hazard {
  mishap: Mishap;
  percent: number;
  /** How long it lasts, at least and at most. A crashed worker is then started again. */
  ms: [number, number];
}

export interface Duties {
  /** Called again each time that it ends. It waits for its next job with an `idle` op. */
  job(name: string): Task;
  /** Runs in the background, from each start of the process. */
  boot?(name: string): Task;
  hazards?: Hazard[];
  /** It runs by itself even when the others are stepped by hand. */
  unattended?: boolean;
}

/** An application server: one process, which does one job at a time. */
export class Worker {
  /** It waits at each line to be stepped. */
  held: boolean;
  /** When its latest job ran its first line. */
  jobBegan = 0;
  private trail: Step[] = [];
  /** How many times it has turned to a new job. */
  jobs = 0;
  /** How often its process has started. */
  boots = 0;
  private station!: Station;
  private main!: Thread;
  private threads: Thread[] = [];
  private readonly wires = new Map<number, Wire>();
  private readonly lane: Lane;
  /** The ops that this job has begun. */
  private readonly seen = new Set<string>();
  /** Tells a fault's own end from one that the learner has brought about since. */
  private turn = 0;
  private routine = '';

  /** Nothing that a worker without `duties` does is recorded: it serves the lab itself. */
  constructor(
    readonly scene: Scene,
    readonly name: string,
    private readonly duties: Duties | null,
  ) {
    this.held = scene.byHand && duties !== null && !duties.unattended;
    this.lane = new Lane(scene.durationMs);
    this.boot();
  }

  get crashed(): boolean {
    return !this.station.alive;
  }

  get paused(): boolean {
    return this.station.paused;
  }

  /** The line of the application that its job is at. */
  get line(): number | null {
    return this.scene.running ? this.main.line : null;
  }

  /** What its job is doing, or is about to do. Null between jobs. */
  get op(): Op | null {
    const { alive, op } = this.main;
    return alive && op?.kind !== 'idle' ? op : null;
  }

  get begun(): boolean {
    return this.main.begun;
  }

  /** In the middle of a job. */
  get busy(): boolean {
    return !this.crashed && this.seen.size > 0;
  }

  /** By hand, a held worker need not wait for its next job. */
  get eager(): boolean {
    return this.scene.byHand && this.held;
  }

  /** How many background tasks and subscriptions it has. */
  get open(): number {
    const threads = this.threads.filter(({ alive }) => alive);
    return threads.reduce((sum, thread) => sum + 1 + thread.subscriptions, this.main?.subscriptions ?? 0);
  }

  after(ms: number, work: () => void): void {
    this.station.at(this.scene.clock.now + Math.round(ms * 1000), work);
  }

  dial(port: number): Wire {
    return this.scene.ground.dial(this.station, port);
  }

  /** The connection that its threads share. */
  wire(port: number): Wire {
    let wire = this.wires.get(port);
    if (!wire || wire.closed) this.wires.set(port, (wire = this.dial(port)));
    return wire;
  }

  spawn(task: Task, onEnd?: (failure: string | null) => void): Thread {
    const thread = new Thread(this, task, undefined, onEnd);
    this.threads = [...this.threads.filter(({ alive }) => alive), thread];
    this.after(0, () => thread.alive && thread.start());
    return thread;
  }

  /**
   * Lets it run one line, and holds it. What this returns tells when that is over. A line that waits for somebody
   * else is only begun, and is waited for by the next step.
   */
  step(): () => boolean {
    this.turn++;
    this.held = true;
    const { main } = this;
    const { progress } = main;
    if (this.paused) this.thaw();
    if (main.progress > progress) return () => true;
    const patience = this.scene.now + JOB_PATIENCE_MS;
    if (main.op?.kind === 'idle') return () => this.main.op?.kind !== 'idle' || this.scene.now > patience;
    const onlyBegins = main.op?.blocks === true && !main.begun;
    main.go();
    return () => onlyBegins || main.progress > progress || !main.alive;
  }

  /** The whole process stops, as in a long garbage collection. */
  pause(): void {
    this.turn++;
    this.station.pause();
    this.befall('pause');
  }

  crash(): void {
    this.turn++;
    this.halt();
    this.befall('crash');
    for (const listener of this.scene.onCrash) listener(this.name);
    this.scene.watch.moved();
  }

  /** Ends a pause or a crash. A worker that has suffered neither is no longer held. */
  resume(): void {
    this.turn++;
    if (!this.scene.byHand || !(this.crashed || this.paused)) this.held = false;
    if (this.crashed) {
      this.befall('resume');
      this.boot();
      return this.scene.watch.moved();
    }
    if (this.paused) this.thaw();
    if (!this.held) this.main.go();
  }

  halt(): void {
    this.lane.close(this.scene.now);
    this.station.kill();
    for (const thread of this.threads.splice(0)) thread.stop();
    this.main?.stop();
    this.wires.clear();
  }

  began(thread: Thread, { kind, label, blocks }: Op): Step | null {
    if (kind === 'idle' || !this.duties) return null;
    const { journal, now } = this.scene;
    const { runs } = journal;
    if (thread.line !== null) runs[thread.line] = (runs[thread.line] ?? 0) + 1;
    const background = thread !== this.main;
    if (!background && !this.busy) [this.jobBegan, this.trail] = [now, []];
    if (!background) {
      this.seen.add(label);
      this.lane.open(blocks ? 'wait' : kind, now);
    } else if (kind === 'wait') return null;
    const step = journal.add({ worker: this.name, kind, label, at: now, background });
    if (!background) this.trail = [...this.trail.slice(1 - TRAIL), step];
    if (this.duties.unattended && kind === 'wait') journal.forget(step);
    return step;
  }

  ended(thread: Thread, op: Op, step: Step | null, result: unknown): void {
    if (!step || op.kind === 'idle') return;
    if (thread === this.main) this.lane.close(this.scene.now);
    else this.lane.add(op.kind, step.at, this.scene.now);
    this.scene.journal.finish(step, result);
    if (this.duties?.unattended && op.kind !== 'wait') this.forgetIfRoutine(step);
    for (const listener of this.scene.onStep)
      listener(this.name, op.words ?? [], result, thread !== this.main);
    this.scene.watch.hear(op.words ?? []);
    if (thread !== this.main) this.scene.watch.moved();
  }

  failed(why: string): void {
    if (this.duties) this.note('error', why);
  }

  /** What the code prints. */
  log(text: string): void {
    this.note('work', `log: ${text}`);
  }

  frame(): WorkerFrame {
    const { name, main, op, held, crashed, paused } = this;
    const active = held ? 'held' : op ? 'running' : 'idle';
    return {
      name,
      state: !this.scene.running ? 'idle' : crashed ? 'crashed' : paused ? 'paused' : active,
      doing: op?.label ?? null,
      kind: op && op.kind !== 'idle' ? op.kind : null,
      begun: main.begun,
      line: this.line,
      backgroundLines: this.threads.flatMap(({ alive, line }) => (alive && line !== null ? [line] : [])),
      behind: this.threads.flatMap(({ alive, op }) => (alive && op ? [op.label] : [])),
      trail: this.trail.map((step) => ({ ...step })),
      busy: this.busy,
      spans: this.lane.read(this.scene.now),
    };
  }

  private boot(): void {
    const { duties, name } = this;
    this.boots++;
    this.station = this.scene.ground.network.station('app');
    if (duties?.boot) this.spawn(duties.boot(name));
    if (duties) this.employ(idle(0), false);
  }

  private employ(task: Task, isJob: boolean): void {
    this.seen.clear();
    this.jobs++;
    this.main = new Thread(
      this,
      task,
      (thread) => this.arrive(thread),
      (failure) => {
        if (failure !== null) this.employ(idle(BACK_OFF_MS), false);
        else if (isJob && this.seen.size === 0) this.employ(this.rest(), false);
        else this.employ(this.duties!.job(this.name), true);
      },
    );
    this.main.start();
  }

  private rest(): Task {
    const ms = REST_MS[this.scene.byHand ? 'byHand' : 'traffic'];
    return act<void>({ kind: 'idle', label: '', perform: (_, done) => this.after(ms, done) });
  }

  private arrive(thread: Thread): void {
    const { kind, label } = thread.op!;
    this.scene.watch.moved();
    if (kind === 'idle') return thread.go();
    if (this.held) return thread.op!.whileHeld?.(thread);
    const { scene } = this;
    const dice = scene.dice(`worker ${this.name}`);
    const exposed = scene.open && !scene.byHand && this.seen.size > 0 && !this.seen.has(label);
    const hazard = exposed ? this.duties!.hazards?.find(({ percent }) => dice.chance(percent)) : undefined;
    const { progress } = thread;
    const go = (): void => {
      if (!this.held && thread.progress === progress) thread.go();
    };
    if (!hazard) return this.after(JITTER_MS * dice.fraction(), go);

    const ms = dice.between(...hazard.ms);
    if (hazard.mishap === 'stall') {
      this.befall('stall', `${ms} ms`);
      return this.after(ms, go);
    }
    this[hazard.mishap]();
    const { turn } = this;
    scene.after(ms, () => this.turn === turn && this.resume());
  }

  /** A timer's polling would crowd every other step out of the journal. */
  private forgetIfRoutine(step: Step): void {
    const news = `${step.label} ${step.result}`;
    if (news === this.routine) this.scene.journal.forget(step);
    this.routine = news;
  }

  private thaw(): void {
    const { op, begun } = this.main;
    this.befall('resume');
    if (begun && op && op.kind !== 'idle') this.lane.open(op.blocks ? 'wait' : op.kind, this.scene.now);
    this.station.resume();
    this.scene.watch.moved();
  }

  private befall(kind: Mishap | 'resume', label = ''): void {
    if (kind === 'resume') this.lane.close(this.scene.now);
    else this.lane.open(kind, this.scene.now);
    this.note(kind, label);
    this.scene.watch.moved();
  }

  private note(kind: Step['kind'], label: string): void {
    const { journal, now } = this.scene;
    journal.finish(journal.add({ worker: this.name, kind, label, at: now, background: false }), undefined);
  }
}
