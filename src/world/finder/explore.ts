/**
 * Tries the schedules of a lab, those with the fewest forced switches first. A world cannot be copied, so each schedule
 * is played from the start. It then runs on without forcing anything, and queues every turning that it passes.
 */
import TinyQueue from 'tinyqueue';
import type { Scope } from '../../labs/kit/trial';
import type { Scene } from '../../labs/kit/scene';
import { choicesAt, type Option } from './choices';
import { History } from './history';
import type { Move } from './move';
import { type Breath, Rig, type Subject } from './rig';

export const MOST_MOVES = 60;
/** The search ends by its work and never by the time, so that it gives one answer everywhere. */
const WORK = { inAll: 80_000, afterFinding: 15_000, world: 100, move: 10 };

export interface Quest extends Subject {
  scope: Required<Scope>;
  /** The violations that count. */
  sought: string[];
}

export interface Watchers {
  breathe: Breath;
  /** From 0 to 1. */
  progress?: (fraction: number) => void;
  /** For tests: every order is tried, however much work that is. */
  brute?: boolean;
  visit?: (rig: Rig, history: History) => void;
}

export interface Path {
  moves: Move[];
  forced: number;
  faults: number;
}

export interface Explored {
  failing: Path | null;
  tried: number;
  /** Every schedule with up to so many forced switches was covered, or was no shorter than `failing`. */
  covered: number;
}

const compare = (a: Path, b: Path): number =>
  a.forced - b.forced || a.faults - b.faults || a.moves.length - b.moves.length;

const extend = ({ moves, forced, faults }: Path, option: Option): Path => ({
  moves: [...moves, option.move],
  forced: forced + Number(option.forced),
  faults: faults + Number(option.move.verb !== 'step' && option.move.verb !== 'wait'),
});

/** An error counts too, unless a machine is down: a search of code that never runs would find nothing. */
function hasFailed(scene: Scene, { moves }: Path, sought: string[]): boolean {
  const errs = scene.journal.errors > 0 && !moves.some(({ verb }) => verb === 'outage');
  return !scene.running || errs || scene.violations.some(({ count }) => sought.includes(count));
}

class Explorer {
  /** Of equal paths, the one that was met first is tried first. */
  private readonly queue = new TinyQueue(
    [{ moves: [] as Move[], forced: 0, faults: 0, turn: 0 }],
    (a, b) => compare(a, b) || a.turn - b.turn,
  );
  private turns = 0;
  private readonly names = new Map<string, number>();
  /** For each state: the fewest forced switches that reach it, and who was then in the middle of a job. */
  private readonly seen = new Map<string, { forced: number; currents: (string | null)[] }>();
  private failing: Path | null = null;
  private tried = 0;
  private work = 0;
  private limit: number;

  constructor(
    private readonly quest: Quest,
    private readonly watchers: Watchers,
  ) {
    this.limit = watchers.brute ? Infinity : WORK.inAll;
  }

  async run(): Promise<Explored> {
    const { queue, quest, watchers } = this;
    const next = (): Path | undefined =>
      queue.length > 0 && this.promises(queue.peek()!) ? queue.peek() : undefined;
    while (next() && this.work < this.limit) {
      const rig = await Rig.open(quest, watchers.breathe);
      try {
        await this.follow(rig, queue.pop()!);
      } finally {
        rig.close();
      }
      this.tried++;
      this.work += WORK.world * rig.world.nodes.size + rig.world.clock.eventsRun / 8;
      watchers.progress?.(Math.min(1, this.work / this.limit));
    }
    const { failing, tried } = this;
    return { failing, tried, covered: (next()?.forced ?? quest.scope.switches + 1) - 1 };
  }

  private promises(path: Path): boolean {
    const { failing, quest } = this;
    const allowed = path.forced <= quest.scope.switches && path.moves.length <= MOST_MOVES;
    return allowed && (!failing || compare(path, failing) < 0);
  }

  private async follow(rig: Rig, start: Path): Promise<void> {
    const { quest, watchers } = this;
    const history = new History(this.names);
    for (let path: Path | undefined = start; path;) {
      for (const move of path.moves.slice(history.turns.length)) {
        history.add(await rig.play(move));
        this.work += WORK.move * rig.world.nodes.size;
      }
      watchers.visit?.(rig, history);
      if (hasFailed(rig.scene, path, quest.sought)) {
        if (!this.failing && !watchers.brute) this.limit = this.work + WORK.afterFinding;
        this.failing = path;
        return;
      }
      const { current, options } = choicesAt(rig, history, quest.scope);
      if (!watchers.brute && this.isKnown(history.name, path.forced, current)) return;
      const from: Path = path;
      const turnings = options.map((option) => extend(from, option)).filter((next) => this.promises(next));
      path = turnings.find(({ forced }) => forced === from.forced);
      for (const turning of turnings)
        if (turning !== path) this.queue.push({ ...turning, turn: this.turns++ });
    }
  }

  /** An earlier visit stands for this one if it could make every move of this one with no more forced switches. */
  private isKnown(name: string, forced: number, current: string | null): boolean {
    const known = this.seen.get(name) ?? { forced, currents: [] };
    if (known.forced < forced || known.currents.some((other) => other === null || other === current))
      return true;
    known.currents.push(current);
    this.seen.set(name, known);
    return false;
  }
}

export function explore(quest: Quest, watchers: Watchers): Promise<Explored> {
  return new Explorer(quest, watchers).run();
}
