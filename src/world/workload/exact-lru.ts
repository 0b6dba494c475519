import type { Access } from './requests';

interface Node {
  index: number;
  deadline: number;
  older: Node;
  newer: Node;
}

/** What Redis only approximates: a list of all keys in order of use, at the cost of two pointers each. */
export class ExactLru {
  readonly counts = { hits: 0, misses: 0 };
  evicted = 0;
  private readonly nodes = new Map<number, Node>();
  /** The list is a ring: the node that is `newer` than this one is the oldest. */
  private readonly ends = { index: -1, deadline: 0 } as Node;

  constructor(private readonly capacity: number) {
    this.ends.older = this.ends.newer = this.ends;
  }

  get size(): number {
    return this.nodes.size;
  }

  serve({ index, read, ttlMs }: Access, now: number): void {
    const { ends, nodes } = this;
    const found = nodes.get(index);
    const hit = read && found !== undefined && now <= found.deadline;
    if (read) this.counts[hit ? 'hits' : 'misses']++;
    if (found) this.unlink(found);
    else if (nodes.size === this.capacity) {
      nodes.delete(ends.newer.index);
      this.unlink(ends.newer);
      this.evicted++;
    }
    const deadline = hit ? found.deadline : ttlMs > 0 ? now + ttlMs * 1000 : Infinity;
    const node = { index, deadline, older: ends.older, newer: ends };
    ends.older.newer = node;
    ends.older = node;
    nodes.set(index, node);
  }

  private unlink({ older, newer }: Node): void {
    older.newer = newer;
    newer.older = older;
  }
}
