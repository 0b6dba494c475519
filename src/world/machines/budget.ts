/**
 * Weighs a world. Only simulated bytes count, never the browser's own figures, so a refusal falls at the same
 * place in every replay.
 */
import type { Budget } from '../../engine/machine/budget';
import type { Site } from '../../engine/machine/links';
import { LOADING_MARGIN, MAX_WORLD } from '../../engine/server/limits';
import { LIMITS } from '../common/limits';
import type { Node } from './node';

/** A full server's replica must fit, though the backlog that it causes takes the two a little over. */
const BACKLOG_ROOM = 16 * 1024 * 1024;

/** Ends the work of a world on the side. An error reply would make it differ from the run that it copies. */
export class TooHeavy extends Error {
  /** The page knows it by this, since a class does not cross from the worker. */
  override readonly name = 'TooHeavy';
}

const heapOf = (node: Node | undefined): number => node?.server.machine.heap.stored ?? 0;

export class WorldBudget implements Budget {
  constructor(
    private readonly nodes: ReadonlyMap<number, Node>,
    private readonly aside: boolean,
  ) {}

  get onDisks(): number {
    let bytes = 0;
    for (const { host } of this.nodes.values()) bytes += host.disk.used;
    return bytes;
  }

  /** A server that has ended counts too: its data is kept to be looked at. */
  get inMemory(): number {
    let bytes = 0;
    for (const node of this.nodes.values()) bytes += heapOf(node);
    return bytes;
  }

  heldAfter(site: Site, bytes: number): number {
    let total = 0;
    for (const node of this.nodes.values()) total += this.claimOf(node, site, bytes);
    return this.checked(total);
  }

  /** `site` is null for servers that have yet to be added. */
  mayCopy(site: Site | null, port: number, copies = 1): boolean {
    const replica = site === null ? undefined : this.nodes.get(Number(site));
    const copy = this.claimOf(this.nodes.get(port));
    // One that holds about as much already only comes back to its place.
    if (copy <= heapOf(replica) * LOADING_MARGIN) return true;
    let total = copy * copies;
    for (const node of this.nodes.values()) if (node !== replica) total += this.claimOf(node);
    if (total > MAX_WORLD + BACKLOG_ROOM) return false;
    this.checked(total);
    return true;
  }

  /** What a node holds or, if that is more, will hold once it has caught up with the servers above it. */
  private claimOf(first: Node | undefined, grower?: Site, growth = 0): number {
    let most = 0;
    // Replicas may follow each other in a ring.
    for (let node = first, hops = 0; node && hops < this.nodes.size; hops++) {
      most = Math.max(most, heapOf(node) + (node.site === grower ? growth : 0));
      const { link } = node.server.replication;
      node = link && !link.lacksRoom ? this.nodes.get(link.port) : undefined;
    }
    return most;
  }

  private checked(total: number): number {
    if (this.aside && total > LIMITS.aside && total <= MAX_WORLD) throw new TooHeavy();
    return total;
  }
}
