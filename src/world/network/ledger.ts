/** What the application has been told of its writes, set against what the nodes really hold. */
import { keySlot, SLOTS } from '../../engine/cluster/key-slot';
import type { Bytes } from '../../engine/data/bytes';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import type { Ledger } from './api';
import { Audit } from './audit';
import { nodesOf, type SlotOwners } from './authority';

export class Bookkeeper {
  refused = 0;
  unanswered = 0;
  lastError: string | null = null;
  private readonly inOrder: Bytes[] = [];
  private readonly promised = new Set<Bytes>();
  private readonly bySlot = new Uint32Array(SLOTS);
  private readonly audits = new WeakMap<Node, Audit>();
  private doomed = { state: '', count: 0 };

  constructor(private readonly world: World) {}

  acknowledge(key: Bytes): void {
    this.inOrder.push(key);
    this.promised.add(key);
    this.bySlot[keySlot(key)]!++;
  }

  /**
   * `judge` is the master in charge, or each slot's. A dead one is judged by the memory that it died with, since nothing is lost
   * until another takes its place or it comes back without the data.
   */
  read(judge: Node | SlotOwners | null): Ledger {
    const { refused, unanswered, lastError } = this;
    const acknowledged = this.inOrder.length;
    const running = [...this.world.nodes.values()].filter(
      ({ kind, running }) => kind !== 'sentinel' && running,
    );
    const copies = running
      .map((node) => ({ port: node.port, held: this.audit(node).held.size }))
      .sort((a, b) => a.port - b.port);
    const lost =
      judge && 'owners' in judge
        ? this.lostInCluster(judge)
        : acknowledged - (judge ? this.audit(judge).held.size : 0);
    const doomed = this.stillHeld(lost, judge, running);
    return { acknowledged, refused, unanswered, lost, doomed, copies, lastError };
  }

  /** How many of the lost writes a running node has. It looks again only when a node or the count has changed. */
  private stillHeld(lost: number, judge: Node | SlotOwners | null, running: Node[]): number {
    const { inOrder, world } = this;
    const audits = running.map((node) => this.audit(node));
    const state = [
      lost,
      ...running.map(({ server }, index) => [server.machine.pid, audits[index]!.removals]),
    ].join();
    if (state === this.doomed.state) return this.doomed.count;
    const inCharge = (key: Bytes): Node[] => {
      if (!judge || !('owners' in judge)) return judge ? [judge] : [];
      const slot = keySlot(key);
      const owner = world.nodes.get(judge.owners[slot]!);
      const importers = judge.importing.filter((each) => each.slot === slot);
      return owner
        ? [owner, ...importers.map(({ port }) => world.nodes.get(port)!)]
        : nodesOf(world, 'cluster');
    };
    let count = 0;
    // The latest are the likeliest to be missing.
    for (let index = inOrder.length - 1, left = lost; index >= 0 && left > 0; index--) {
      const key = inOrder[index]!;
      if (inCharge(key).some((node) => this.audit(node).held.has(key))) continue;
      left--;
      if (audits.some(({ held }) => held.has(key))) count++;
    }
    this.doomed = { state, count };
    return count;
  }

  /** The keys of a slot in migration may be on either side. One that has no owner is judged by its best copy. */
  private lostInCluster({ owners, importing }: SlotOwners): number {
    const heldBy = (port: number): Uint32Array => this.audit(this.world.nodes.get(port)!).bySlot!;
    const missing = (slot: number, held: Uint32Array): number => this.bySlot[slot]! - held[slot]!;
    let best: Uint32Array | undefined;
    let lost = 0;
    for (let slot = 0; slot < SLOTS;) {
      const owner = owners[slot]!;
      const held = owner === 0 ? (best ??= this.bestCopies()) : heldBy(owner);
      for (; owners[slot] === owner; slot++) lost += missing(slot, held);
    }
    for (const { slot, port } of importing) {
      const owner = owners[slot]!;
      if (owner !== 0 && owner !== port) lost -= Math.min(heldBy(port)[slot]!, missing(slot, heldBy(owner)));
    }
    return lost;
  }

  /** By slot, the most that any one node holds. */
  private bestCopies(): Uint32Array {
    const best = new Uint32Array(SLOTS);
    for (const node of nodesOf(this.world, 'cluster')) {
      const held = this.audit(node).bySlot!;
      for (let slot = 0; slot < SLOTS; slot++) best[slot] = Math.max(best[slot]!, held[slot]!);
    }
    return best;
  }

  /** While a node loads a file, the last audit stands. */
  private audit(node: Node): Audit {
    const { databases, loading } = node.server;
    let audit = this.audits.get(node);
    if (audit && loading) return audit;
    if (!audit || audit.db !== databases[0]) {
      const promises = { inOrder: this.inOrder, has: (key: Bytes) => this.promised.has(key) };
      this.audits.set(node, (audit = new Audit(databases[0]!, promises, node.kind === 'cluster')));
    }
    if (!loading) audit.update();
    return audit;
  }
}
