import type { Work } from '../../engine/machine/tracer';
import type { Entry, Landmark } from '../api';
import type { Node } from '../machines/node';
import type { Traffic } from '../clients/traffic';
import type { Seen } from './node-tracer';
import type { World } from '../machines/world';

/** Steps of background work that one call draws. Any later work is drawn by replay, if someone asks for it. */
const DRAWN_STEPS = 600;
/** Microseconds for which one landmark speaks for all of its kind: under traffic, and for a crowd's evictions. */
const UNDER_TRAFFIC = 30_000_000;
const BETWEEN_EVICTIONS = 1_000_000;
const OF_ITS_OWN = new Set<Landmark['kind']>(['fork', 'childDone', 'defrag']);

/** Decides how much of the work that nobody typed is told in the console, and how much of it is drawn. */
export class Background {
  /** How many pieces of work have been worth keeping. */
  noted = 0;
  private readonly entries: Entry[] = [];
  private readonly lastTold = new Map<Landmark['kind'], number>();
  private budget = 0;

  constructor(
    private readonly world: World,
    private readonly traffic: Traffic,
  ) {}

  allowDrawing(): void {
    this.budget = DRAWN_STEPS;
  }

  /** Under traffic there is too much to draw, but for children and for what a breakpoint is about to stop at. */
  draws(node: Node, work: Work | { cause: 'child' }, breakpoints: readonly Landmark['kind'][]): boolean {
    if (this.budget <= 0) return false;
    if (work.cause === 'command')
      return breakpoints.includes('eviction') && node.server.eviction.dueBefore(work.args);
    return work.cause === 'child' || !this.traffic.loaded || breakpoints.includes('expiry');
  }

  /** Returns whether the work is worth keeping. It always does if it `halts` the clock. */
  note({ id, node, landmarks, trace }: Seen, halts: boolean): boolean {
    const at = this.world.clock.now;
    if (trace) this.budget -= trace.steps.length + 1;
    // A replica's tables grow just as its master's do.
    const echo = node.master !== null;
    if (!halts && !landmarks.some(({ kind }) => this.isNews(kind) && (!echo || OF_ITS_OWN.has(kind))))
      return false;
    for (const { kind } of landmarks) this.lastTold.set(kind, at);
    this.noted++;
    // Among several nodes the subject is what passes between them, and not how each one's tables grow.
    if (!halts && this.world.nodes.size > 1 && landmarks.every(({ kind }) => kind.startsWith('rehash')))
      return true;
    this.entries.push({
      client: null,
      prompt: '',
      input: '',
      output: [],
      line: null,
      trace: id,
      landmarks,
      at,
      ...(this.world.networked && { node: node.port }),
    });
    return true;
  }

  take(): Entry[] {
    return this.entries.splice(0);
  }

  private isNews(kind: Landmark['kind']): boolean {
    const since = this.world.clock.now - (this.lastTold.get(kind) ?? -Infinity);
    if (this.traffic.loaded) return since >= UNDER_TRAFFIC;
    return kind !== 'eviction' || since >= BETWEEN_EVICTIONS;
  }
}
