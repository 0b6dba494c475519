/**
 * A run's past is looked at in worlds on the side. Each can only go forwards, so several are kept parked along the
 * run, and the nearest one before a moment is taken there. `park` fills the gaps that this leaves.
 */
import type { RunLine, Trace, TraceId } from '../api';
import { type Pacer, SLICE_MS } from '../common/pacer';
import type { Runner } from './runner';
import type { Instant } from './moment';
import { SideWorld } from './side-world';

/** The clock's events between two parked worlds, at least. So many replay in about a tenth of a second. */
const SPACING = 40_000;
const MOST_PARKED = 16;
/** Simulated bytes in all worlds on the side together. One is allowed whatever it weighs. */
const BUDGET = 192 * 1024 * 1024;
/** What a world holds beyond its simulated bytes, its record of messages above all. */
const OVERHEAD = 4 * 1024 * 1024;
/** Parking delays a typed command by no more than this. */
const PARKING_MS = 8;

interface Origin {
  lines: readonly RunLine[];
  /** The world that the run has led to. */
  present: () => Runner;
  newRunner: (pacer: Pacer) => Runner;
}

export class Past {
  private worlds: SideWorld[] = [];
  /** The one that was looked at last. */
  private current: SideWorld | null = null;
  /** False once a world has failed on the way, as one that is too heavy does. */
  private parks = true;

  constructor(
    private readonly origin: Origin,
    private readonly pacer: Pacer,
  ) {}

  /** The world at that instant, until the next call. Null if that was stopped, or if `givesWay` said so. */
  async reach(goal: Instant, givesWay: () => boolean = () => false): Promise<Runner | null> {
    const world = (this.current = this.nearest((each) => each.canReach(goal)));
    return (await this.take(world, goal, givesWay)) ? world.runner : null;
  }

  /** Takes the world that was reached last further on, though another may be nearer. */
  async goOn(goal: Instant): Promise<void> {
    if (this.current?.canReach(goal)) await this.take(this.current, goal, () => false);
  }

  /** Drawing a piece of work halts its world, which is then of no more use. */
  async trace(id: TraceId): Promise<Trace | null> {
    const world = this.nearest(({ runner }) => !runner.tracers.hasSeen(id));
    this.drop(world);
    world.runner.tracers.wanted = id;
    await this.take(world, this.end, () => false);
    return world.runner.traces.get(id);
  }

  /** Does a little of the parking. False if there is none left to do. */
  async park(): Promise<boolean> {
    const total = this.origin.present().world.clock.eventsRun;
    const room = this.room - 2;
    if (!this.parks || room < 1) return false;
    // By doubling, most places stay the same as the run grows.
    let spacing = SPACING;
    while (total / spacing > room + 1) spacing *= 2;
    const places = Array.from(
      { length: Math.floor((total - 1) / spacing) },
      (_, index) => (index + 1) * spacing,
    );
    const parked = this.worlds.filter((world) => world !== this.current);
    const vacant = places.filter(
      (place) => !parked.some(({ events }) => events >= place && events < place + spacing / 2),
    );
    // Whoever looks at the past is likely to go further back.
    const place = vacant.findLast((each) => each <= (this.current?.events ?? 0)) ?? vacant.at(-1);
    if (place === undefined) return false;
    const world = this.nearest((each) => each !== this.current && each.events < place);
    try {
      return !(await world.advance(this.end, PARKING_MS)) || world.events >= place;
    } catch {
      this.drop(world);
      return (this.parks = false);
    }
  }

  /** For when the present has been taken back to an earlier time. */
  forget(): void {
    this.worlds = [];
    this.current = null;
  }

  private get end(): Instant {
    return { line: this.origin.lines.length - 1, at: this.origin.present().now };
  }

  /** How many worlds there may be. */
  private get room(): number {
    const weights = [this.origin.present(), ...this.worlds.map(({ runner }) => runner)].map(
      ({ world }) => world.weight,
    );
    return Math.max(1, Math.min(MOST_PARKED + 2, Math.floor(BUDGET / (Math.max(...weights) + OVERHEAD))));
  }

  private async take(world: SideWorld, goal: Instant, givesWay: () => boolean): Promise<boolean> {
    const { pacer } = this;
    const from = world.runner.now;
    try {
      while (!(await world.advance(goal, SLICE_MS))) {
        await pacer.pause({ task: 'replay', fraction: (world.runner.now - from) / (goal.at - from || 1) });
        if (pacer.stopped || givesWay()) return false;
      }
      return true;
    } catch (fault) {
      this.drop(world);
      throw fault;
    }
  }

  /** The furthest of those that will do, or else a new one. */
  private nearest(willDo: (world: SideWorld) => boolean): SideWorld {
    this.worlds.sort((a, b) => a.events - b.events || a.runner.now - b.runner.now);
    const found = this.worlds.findLast(willDo);
    if (found) return found;
    for (const { room } = this; this.worlds.length >= room;) this.drop(this.leastUseful());
    const { lines, newRunner } = this.origin;
    const world = new SideWorld(lines, newRunner, this.pacer.platform);
    this.worlds.unshift(world);
    return world;
  }

  /** The one that is nearest to the world before it. */
  private leastUseful(): SideWorld {
    const { worlds } = this;
    const gaps = worlds.map((world, index) =>
      world === this.current ? Infinity : world.events - (worlds[index - 1]?.events ?? 0),
    );
    return worlds[gaps.indexOf(Math.min(...gaps))]!;
  }

  private drop(world: SideWorld): void {
    this.worlds = this.worlds.filter((each) => each !== world);
    if (this.current === world) this.current = null;
  }
}
