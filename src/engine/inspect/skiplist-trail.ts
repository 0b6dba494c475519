import { precedes } from '../structures/range';
import type { Skiplist } from '../structures/skiplist';
import { SkiplistNode } from '../structures/skiplist-node';
import type { Mark } from './frames';
import type { Focus } from './lens';

/** A list this short is shown whole, with room for one more. */
const SHOWN_WHOLE = 12;
/** A longer list has wider scores and spans, and a gap between most of the nodes in view, so fewer fit. */
const LONG_LIST = 200;
const windowOf = ({ length }: Skiplist): number => (length > LONG_LIST ? 5 : 10);
/** Of a long search, only the last few stops stay in view. */
const PATH_SHOWN = 3;
/** And the last few nodes of `update[]`, whose links an insert or a delete is about to change. */
const UPDATES_SHOWN = 3;

/** `rank` counts from 1. A node that is being inserted has its predecessor's and a half. */
export interface Column {
  node: SkiplistNode;
  rank: number;
}

/** A search that only looks: the last node that `passes`, and its rank. */
export function descend(list: Skiplist, passes: (node: SkiplistNode, rank: number) => boolean): Column {
  let node = list.header;
  let rank = 0;
  for (let level = list.level - 1; level >= 0; level--) {
    for (
      let next = node.forward(level);
      next && passes(next, rank + node.span(level));
      next = node.forward(level)
    ) {
      rank += node.span(level);
      node = next;
    }
  }
  return { node, rank };
}

export function columnsFrom(list: Skiplist, offset: number): Column[] {
  const size = list.length <= SHOWN_WHOLE ? list.length : windowOf(list);
  const start = Math.max(0, Math.min(Math.floor(offset), list.length - size));
  let { node } = descend(list, (_, rank) => rank <= start);
  return Array.from({ length: size }, (_, i) => ({ node: (node = node.forward(0)!), rank: start + i + 1 }));
}

/** Marks by node and level. */
class LevelMarks {
  private readonly marks = new Map<SkiplistNode, Mark[]>();

  get(node: SkiplistNode, level: number): Mark | undefined {
    return this.marks.get(node)?.[level];
  }

  set(node: SkiplistNode, level: number, mark: Mark): void {
    const levels = this.marks.get(node) ?? [];
    levels[level] = mark;
    this.marks.set(node, levels);
  }
}

/**
 * What the steps of one skiplist operation have touched so far. Ranks cannot be read while links are being
 * changed, so the nodes in view are chosen during the search and then kept.
 */
export class SkiplistTrail {
  columns: Column[] = [];
  cells = new LevelMarks();
  links = new LevelMarks();
  nodes = new Map<SkiplistNode, Mark>();
  update: (Column | undefined)[] = [];
  /** The cell that the search is on. */
  cursor: { node: SkiplistNode; level: number } | null = null;
  /** A node that is coming or going, and which of its levels are linked. */
  loose: { node: SkiplistNode; linked: (level: number) => boolean } | null = null;
  /** The node whose height was drawn. */
  coin: SkiplistNode | null = null;
  /** Nodes whose backward pointer has changed. */
  repointed: (SkiplistNode | null | undefined)[] = [];
  /** The links that the search has followed. They are forgotten once a change starts to alter their spans. */
  hops: { from: SkiplistNode; to: SkiplistNode; span: number }[] = [];

  constructor(private readonly list: Skiplist) {}

  follow({ event, node }: Focus): void {
    if (!(node instanceof SkiplistNode)) return;
    const from = this.cursor?.node;
    this.cursor = null;
    switch (event.kind) {
      case 'skiplist.start':
        this.reset();
        return this.standOn(node, event.vars.level - 1);
      case 'skiplist.advance':
        if (from) this.links.set(from, event.vars.level - 1, 'visited');
        if (from) this.hops.push({ from, to: node, span: event.vars.span });
        return this.standOn(node, event.vars.level - 1);
      case 'skiplist.drop':
        this.update[event.vars.level - 1] = { node, rank: event.vars.rank };
        return this.standOn(node, event.vars.level - 1);
      case 'skiplist.reach':
      case 'skiplist.walk':
        for (const [other, mark] of this.nodes) if (mark === 'current') this.nodes.set(other, 'visited');
        this.nodes.set(node, 'current');
        return this.keepInView(node, node.backward);
      case 'skiplist.rescore':
        this.nodes.set(node, event.vars.inPlace ? 'new' : 'current');
        return;
      default:
        return this.change(event, node);
    }
  }

  private change(event: Focus['event'], node: SkiplistNode): void {
    const markLink = (level: number): void => this.links.set(this.update[level]!.node, level, 'new');
    this.hops = [];
    switch (event.kind) {
      case 'skiplist.height': {
        for (let level = 0; level < this.list.level; level++)
          this.update[level] ??= { node: this.list.header, rank: 0 };
        this.columns = [...this.columns, { node, rank: this.update[0]!.rank + 0.5 }].sort(
          (a, b) => a.rank - b.rank,
        );
        this.nodes.set(node, 'new');
        this.loose = { node, linked: () => false };
        this.coin = node;
        return;
      }
      case 'skiplist.link':
        markLink(event.vars.level - 1);
        this.links.set(node, event.vars.level - 1, 'new');
        this.loose = { node, linked: (level) => level < event.vars.level };
        return;
      case 'skiplist.unlink':
        markLink(event.vars.level - 1);
        this.nodes.set(node, 'removed');
        this.loose = { node, linked: (level) => level >= event.vars.level };
        return;
      case 'skiplist.spans':
        for (let level = event.vars.from - 1; level < event.vars.to; level++) markLink(level);
        return;
      case 'skiplist.backward':
        this.repointed = [node, node.forward(0)];
        return this.settle(this.columns);
      case 'skiplist.removed':
        this.repointed = [node.forward(0)];
        return this.settle(this.columns.filter((column) => column.node !== node));
      default:
        return;
    }
  }

  private reset(): void {
    this.columns = [];
    this.cells = new LevelMarks();
    this.links = new LevelMarks();
    this.nodes = new Map();
    this.update = [];
    this.hops = [];
    this.repointed = [];
    this.coin = null;
  }

  private standOn(node: SkiplistNode, level: number): void {
    this.cells.set(node, level, 'visited');
    this.cursor = { node, level };
    this.keepInView(node, node.forward(level));
  }

  /** The change is complete, so ranks can be read again. */
  private settle(columns: Column[]): void {
    this.loose = null;
    this.columns = this.ranked(columns.map((column) => column.node));
  }

  /** Moves the window only if it lacks the node, the one after it, `other` or one of the last updates. */
  private keepInView(node: SkiplistNode, other: SkiplistNode | null | undefined): void {
    const { list } = this;
    if (list.length <= SHOWN_WHOLE) {
      this.columns = columnsFrom(list, 0);
      return;
    }
    const real = (candidate: SkiplistNode | null | undefined): candidate is SkiplistNode =>
      !!candidate && candidate !== list.header;
    const updates = [...new Set(this.update.map((cell) => cell?.node))].filter(real).slice(0, UPDATES_SHOWN);
    const needed = [node, node.forward(0), other, ...updates].filter(real);
    if (needed.every((wanted) => this.columns.some((column) => column.node === wanted))) return;

    const size = windowOf(list);
    const chosen = new Set(needed);
    const stops = this.hops.slice(-PATH_SHOWN).map(({ to }) => to);
    for (const stop of [...stops.reverse(), node.backward].filter(real))
      if (chosen.size < size) chosen.add(stop);
    for (let next = node.forward(0); next && chosen.size < size; next = next.forward(0)) chosen.add(next);
    for (let back = node.backward; back && chosen.size < size; back = back.backward) chosen.add(back);
    this.columns = this.ranked([...chosen]);
  }

  private ranked(nodes: SkiplistNode[]): Column[] {
    return nodes
      .map((node) => descend(this.list, (next) => next === node || precedes(next, node.score, node.member)))
      .sort((a, b) => a.rank - b.rank);
  }
}
