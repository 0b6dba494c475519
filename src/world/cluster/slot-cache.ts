import { SLOTS } from '../../engine/cluster/key-slot';
import type { Reply } from '../../engine/protocol/reply';
import type { OwnedRange } from './api';
import { itemsOf, numberOf } from './tools/conversation';

/** Where a client last heard that each slot lives. It is only a guess: the nodes correct it. */
export class SlotCache {
  /** The ports of all the nodes in the last `CLUSTER SLOTS`, replicas too. */
  nodes: number[] = [];
  /** 0 where it has no guess. */
  private readonly ports = new Uint16Array(SLOTS);
  private asRanges: OwnedRange[] | null = null;

  get(slot: number): number | null {
    return this.ports[slot] || null;
  }

  set(slot: number, port: number): void {
    this.ports[slot] = port;
    this.asRanges = null;
  }

  /** From a reply to `CLUSTER SLOTS`. */
  load(reply: Reply): void {
    const nodes = new Set<number>();
    this.ports.fill(0);
    this.asRanges = null;
    for (const range of itemsOf(reply)) {
      const [first, last, ...servers] = itemsOf(range);
      const ports = servers.map((server) => numberOf(itemsOf(server)[1]!));
      this.ports.fill(ports[0]!, numberOf(first!), numberOf(last!) + 1);
      for (const port of ports) nodes.add(port);
    }
    this.nodes = [...nodes];
  }

  /** It never changes, so it can be kept. */
  get ranges(): OwnedRange[] {
    if (this.asRanges) return this.asRanges;
    const ranges: OwnedRange[] = [];
    for (let first = 0, end = 0; first < SLOTS; first = end) {
      const port = this.ports[first]!;
      while (this.ports[end] === port) end++;
      if (port > 0) ranges.push({ first, last: end - 1, port });
    }
    return (this.asRanges = ranges);
  }
}
