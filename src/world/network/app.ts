import { keySlot } from '../../engine/cluster/key-slot';
import { type Bytes, bytes } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import { slotState } from '../../engine/inspect/cluster-frame';
import type { AppPlan } from '../console/action';
import type { Node } from '../machines/node';
import type { Outlet } from '../workload/outlet';
import type { World } from '../machines/world';
import type { Actor, Script } from './actor';
import type { AppFailure, AppFrame, NodeFrame } from './api';
import { prevailingAmong, type SlotOwners, slotOwners } from './authority';
import { Bookkeeper } from './ledger';
import { APP_SITE, type Discovery, discoveryOf, openOutlet } from './outlets';
import { Succession } from './succession';
import type { Result } from './wire';

const SET = bytes('SET');

const FAILURES = {
  refused: 'No connection to a master',
  closed: 'Connection closed',
  timeout: 'Timed out',
} satisfies Record<string, AppFailure>;

interface Process {
  actor: Actor;
  outlet: Outlet;
  discovery: Discovery;
  plan: AppPlan;
  ended: boolean;
}

/** Writes `order:1`, `order:2` and so on, each once and on time, whatever became of the one before. */
export class App {
  private readonly books: Bookkeeper;
  private process!: Process;
  private written = 0;
  private master: number | null = null;
  private succession: Succession | null = null;
  /** Since when writes have been failing, and the slot of the first that did. */
  private outage: { since: number; slot: number } | null = null;

  constructor(private readonly world: World) {
    this.books = new Bookkeeper(world);
  }

  get running(): boolean {
    return !this.process.ended && this.process.actor.station.alive;
  }

  get discovery(): Discovery {
    return this.process.discovery;
  }

  get target(): number | null {
    return this.process.outlet.target;
  }

  /** The ledger goes on from where an earlier start left it. */
  start(plan: AppPlan, node: Node): void {
    const { timeout, port } = plan;
    const route = { node, port, timeout, onMaster: (found: number, via: number) => this.found(found, via) };
    const { actor, outlet } = openOutlet(this.world, route);
    this.process = { actor, outlet, discovery: discoveryOf(this.world, route), plan, ended: false };
    if (outlet.target !== null) this.found(outlet.target, null);
    actor.run(this.write(this.process));
  }

  /** It still hears the answers that are on their way. */
  stop(): void {
    this.process.ended = true;
  }

  /** `nodes` are as they are now. */
  frame(nodes: NodeFrame[]): AppFrame {
    const { running, target } = this;
    const { rate, timeout, port = null } = this.process.plan;
    return {
      site: APP_SITE,
      running,
      rate,
      timeout,
      port,
      target,
      ledger: this.books.read(this.judge(nodes)),
      written: this.written,
    };
  }

  private judge(nodes: NodeFrame[]): Node | SlotOwners | null {
    const { world, discovery } = this;
    if (discovery === 'cluster') return slotOwners(nodes.flatMap(({ cluster }) => cluster ?? []));
    // An application that is tied to a port loses its writes all the same when the Sentinels choose another.
    const named = prevailingAmong(nodes.map(({ sentinel }) => sentinel))?.announced;
    return world.nodes.get(named ?? 0) ?? this.succession?.inCharge ?? null;
  }

  private *write(process: Process): Script {
    const { actor, outlet, plan } = process;
    let pending = 0;
    while (!process.ended || pending > 0) {
      if (!process.ended) {
        const number = String(++this.written);
        const key = bytes(`order:${number}`);
        pending++;
        outlet.send(key, [SET, key, bytes(number)], (result, port) => {
          pending--;
          this.enter(key, result, port);
        });
      }
      yield* actor.sleep(Math.round(1e6 / plan.rate));
    }
    outlet.close();
  }

  private enter(key: Bytes, result: Result, port: number): void {
    const { books, world, outage } = this;
    const { now } = world.clock;
    if (result.type !== 'failure' && result.type !== 'error') {
      books.acknowledge(key);
      this.succession?.noteReplicas();
      // In a cluster, the other masters' answers say nothing of the one that failed.
      if (!outage || (slotState(world.nodeOr(port).server, outage.slot)?.owner ?? port) !== port) return;
      this.outage = null;
      return world.announce(APP_SITE, 'app.writing', {
        port,
        afterMs: Math.round((now - outage.since) / 1000),
      });
    }
    if (result.type === 'failure' && result.why !== 'refused') books.unanswered++;
    else books.refused++;
    books.lastError = result.type === 'error' ? label(result.text) : FAILURES[result.why];
    if (outage) return;
    this.outage = { since: now, slot: keySlot(key) };
    world.announce(APP_SITE, 'app.failing', { error: books.lastError });
  }

  private found(port: number, via: number | null): void {
    if (port !== this.master) this.world.announce(APP_SITE, 'app.master', { port, via });
    this.master = port;
    const node = this.world.nodes.get(port);
    if (node && node !== this.succession?.first) this.succession = new Succession(this.world, node);
  }
}
