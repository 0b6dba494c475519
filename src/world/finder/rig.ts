/** A lab in a world that nobody sees. It makes moves as their console lines do, and notes what they touch. */
import { ALL_HANDLERS } from '../../engine/commands/all';
import { recycleLua } from '../../engine/commands/scripting';
import { keysOf } from '../../engine/commands/specs';
import { bytes } from '../../engine/data/bytes';
import { ttlOf } from '../../engine/inspect/key-frame';
import type { Build } from '../../engine/machine/profile';
import type { Server } from '../../engine/server/server';
import { loadApp } from '../../labs/kit/app';
import type { Lab } from '../../labs/kit/lab';
import type { Scene } from '../../labs/kit/scene';
import type { Worker } from '../../labs/kit/worker';
import { type Localized, say } from '../common/localized';
import { LAB } from '../labs/messages';
import { World } from '../machines/world';
import type { Choice } from '../labs/api';
import { openLab } from '../labs/bench';
import { LONGEST_START, LONGEST_STEP, SETTLING } from '../labs/timing';
import { EVERY_KEY, type Footprint, type Move, type Turn } from './move';

/** In microseconds. A step that takes longer may let a lease run out. */
const LONG_STEP = 90_000;
/** A script's every virtual second takes a real one. */
const LONGEST_SCRIPT = 200_000;
const CHANNEL_COMMANDS = ['publish', 'subscribe'];

export interface Subject {
  lab: Lab;
  choice: Choice;
  seed: number;
  profile: Build;
}

/** Awaited between events. It gives a promise only if there is something to wait for, and throws to stop the work. */
export type Breath = () => Promise<void> | undefined;

/** The lab could not begin, or a script does not end. */
export class Unplayable extends Error {
  constructor(readonly why: Localized) {
    super(why.en);
  }
}

const ENDLESS_SCRIPT = say('A Lua script runs for too long.', '有一个 Lua 脚本运行得太久。');

/** Of a reply. A handle, such as a subscription, has none. */
function textOf(result: unknown): string {
  if (Array.isArray(result)) return `[${result.map(textOf).join()}]`;
  if (result instanceof Error) return result.message;
  return result && typeof result === 'object' ? '' : (JSON.stringify(result) ?? '');
}

export class Rig {
  /** The lines that have ended during the step in hand, and the keys written. */
  private finished: { worker: string; result: unknown }[] = [];
  private readonly jobsAtStart = new Map<string, number>();
  private written = new Set<string>();

  private constructor(
    readonly world: World,
    readonly scene: Scene,
    private readonly breathe: Breath,
  ) {}

  /** The caller closes it. */
  static async open({ lab, choice, seed, profile }: Subject, breathe: Breath): Promise<Rig> {
    const world = new World({ seed, profile, startDate: 0, handlers: ALL_HANDLERS, aside: true });
    const app = await loadApp(lab, choice);
    if ('cause' in app) throw new Unplayable(LAB.fault(app));
    const scene = openLab(world, app);
    const rig = new Rig(world, scene, breathe);
    try {
      await rig.runWhile(() => scene.running && scene.beganAt === null, LONGEST_START);
      if (scene.fault?.fatal) throw new Unplayable(LAB.fault(scene.fault));
      if (scene.beganAt === null) throw new Unplayable(LAB.failed(scene.failure ?? 'timeout'));
    } catch (error) {
      rig.close();
      throw error;
    }
    for (const { name, jobs } of scene.workers) rig.jobsAtStart.set(name, jobs);
    if (!choice.byHand) return rig;
    scene.onStep.push((worker, _, result) => rig.finished.push({ worker, result }));
    for (const { events } of rig.servers) events.onChange = (_, key) => rig.written.add(EVERY_KEY + key);
    return rig;
  }

  /** In milliseconds, until the last key with a deadline has gone. Null if none has one. */
  get longestLease(): number | null {
    const leases = this.servers.flatMap((server) => {
      const db = server.databases[0]!;
      return db.expires.entries().map(({ key }) => ttlOf(server, db, key) ?? 0);
    });
    const longest = leases.reduce((a, b) => Math.max(a, b), 0);
    return longest > 0 ? longest : null;
  }

  worker(name: string): Worker {
    return this.scene.workers.find((worker) => worker.name === name)!;
  }

  /** Its world must not run again. */
  close(): void {
    this.scene.stop();
    this.servers.forEach(recycleLua);
  }

  jobsDone(name: string): number {
    return this.worker(name).jobs - this.jobsAtStart.get(name)!;
  }

  async play(move: Move): Promise<Turn> {
    const turn = { move, line: null, label: '', waits: false, overdue: false, result: '', endsJob: false };
    if (move.verb === 'step') return { ...turn, ...(await this.step(this.worker(move.worker))) };
    if (move.verb !== 'wait') {
      if (move.verb === 'outage') this.scene.machines.get(move.worker)!.crash();
      else this.worker(move.worker)[move.verb]();
      await this.pass(0);
      await this.pass(SETTLING);
    }
    if ('ms' in move) await this.pass(move.ms * 1000);
    return { ...turn, reads: [], writes: [], barrier: true };
  }

  /** Until that is over, or `micros` have passed. It ends after the last event of an instant, as a line does. */
  async runWhile(going: () => boolean, micros: number): Promise<void> {
    const { clock } = this.world;
    let limit = clock.now + micros;
    for (;;) {
      if (clock.hold) await clock.hold;
      if (!going()) limit = clock.now;
      if (!clock.runNext(limit)) return clock.runUntil(limit);
      if (clock.eventsRun % 16 > 0) continue;
      if (this.servers.some(({ scriptSince: since }) => since !== null && clock.now - since > LONGEST_SCRIPT))
        throw new Unplayable(ENDLESS_SCRIPT);
      const breath = this.breathe();
      if (breath) await breath;
    }
  }

  private pass(micros: number): Promise<void> {
    return this.runWhile(() => true, micros);
  }

  private get servers(): Server[] {
    return [...this.world.nodes.values()].filter(({ running }) => running).map(({ server }) => server);
  }

  /** Counts that grow with every write, and with every use of a channel. */
  private get tallies(): { dirty: number; messages: number } {
    const sum = (read: (server: Server) => number): number =>
      this.servers.reduce((total, server) => total + read(server), 0);
    return {
      dirty: sum(({ events }) => events.dirty),
      messages: sum(({ stats }) => CHANNEL_COMMANDS.reduce((all, name) => all + stats.of(name).calls, 0)),
    };
  }

  private async step(worker: Worker): Promise<Omit<Turn, 'move'>> {
    const { scene, world, tallies } = this;
    const { line, op, begun: overdue } = worker;
    const [began, jobs] = [world.clock.now, worker.jobs];
    this.finished = [];
    this.written.clear();
    const over = worker.step();
    await this.runWhile(() => scene.running && !over(), LONGEST_STEP);
    await this.pass(SETTLING);

    const [own, ...more] = this.finished;
    const alone = own?.worker === worker.name && more.length === 0;
    const { reads, writes } = this.touchedBy(op);
    const after = this.tallies;
    // Consumer groups change with no word of a key's change.
    if (after.dirty !== tallies.dirty && this.written.size === 0) writes.push(...reads);
    if (after.messages !== tallies.messages) writes.push('channel');
    return {
      line,
      overdue,
      label: op?.label ?? '',
      waits: op?.kind === 'wait',
      result: textOf(own?.result),
      endsJob: worker.jobs !== jobs,
      reads,
      writes: [...writes, ...this.written],
      barrier: !alone || op?.blocks === true || world.clock.now - began > LONG_STEP,
    };
  }

  /** As far as the line itself tells. Which keys it wrote is seen on the servers. */
  private touchedBy(op: Worker['op']): Omit<Footprint, 'barrier'> {
    if (op?.kind === 'work') return { reads: [], writes: ['work'] };
    if (op?.kind === 'database')
      return op.label.startsWith('SELECT')
        ? { reads: ['database'], writes: [] }
        : { reads: [], writes: ['database'] };
    if (op?.kind !== 'redis') return { reads: [], writes: [] };
    const words = (op.words ?? []).map(bytes);
    const spec = this.servers[0]?.dispatcher.lookup(words)?.spec;
    // A script may read keys that it was not given.
    const keys = spec && !/^(eval|fcall|sort)/.test(spec.name) ? keysOf(spec, words) : [];
    return { reads: keys.length > 0 ? keys.map((key) => EVERY_KEY + key) : [EVERY_KEY], writes: [] };
  }
}
