/**
 * Redis's skiplist (`zsl…` in `t_zset.c`): a sorted linked list with express lanes. A node is given a random
 * height, and a search runs along the top level until it would overshoot, drops one level, and goes on.
 *
 * It departs from Pugh's in three ways. Scores may repeat, so the member breaks ties. Each link has a span,
 * the number of nodes that it moves on by, so a search adds up a rank as it goes. And level 1 has backward
 * pointers, for ranges in reverse.
 */
import { type Bytes, EMPTY, detach } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { type Range, type Scored, overlaps, precedes } from './range';
import { sdsSize } from './sds';
import { LEVEL_BYTES, SkiplistNode } from './skiplist-node';
import type { SkiplistGoal, SkiplistTarget } from './steps/skiplist';

/** Enough for 4^32 members. */
const MAX_LEVEL = 32;
/** A quarter, not a half: 1.33 links a node instead of 2, for about the same search. */
const PROMOTION_ODDS = 0.25;

type Test = (node: SkiplistNode, rank: number) => boolean;

/** The last node before the target on each level, and its rank. A search fills them for the change that follows it. */
const update = new Array<SkiplistNode>(MAX_LEVEL);
const rank = new Array<number>(MAX_LEVEL).fill(0);

export class Skiplist implements Allocated {
  address: Address;
  readonly header: SkiplistNode;
  tail: SkiplistNode | null = null;
  length = 0;
  level = 1;
  /** The size classes of its nodes, in a release that embeds their members. */
  held = 0;
  /** A node holds its member. Otherwise it points to it. */
  readonly embeds: boolean;

  constructor(private readonly machine: Machine) {
    const { sizes, embedsKeys } = machine.profile.traits;
    this.embeds = embedsKeys;
    // A list that has no struct of its own keeps its length and tail in its header.
    this.address = machine.heap.allocate(sizes.skiplist || sizes.skiplistHead);
    const head = sizes.skiplist ? machine.heap.allocate(sizes.skiplistHead) : this.address;
    this.header = new SkiplistNode(EMPTY, 0, MAX_LEVEL, head, 0);
  }

  /** What a node asks for. */
  bytesOf({ height, member }: Pick<SkiplistNode, 'height' | 'member'>): number {
    const { skiplistNode } = this.machine.profile.traits.sizes;
    return skiplistNode + LEVEL_BYTES * height + (this.embeds ? sdsSize(member.length) : 0);
  }

  get first(): SkiplistNode | null {
    return this.header.forward(0);
  }

  /** `zslInsert`, of a member that is not in the list. */
  insert(score: number, member: Bytes): SkiplistNode {
    return this.link(
      score,
      detach(member),
      this.embeds ? 0 : this.machine.heap.allocate(sdsSize(member.length)),
    );
  }

  /** `zslDelete` */
  delete(node: SkiplistNode): void {
    this.searchBefore('delete', node);
    this.unlink(node, 'delete');
  }

  /** `zslUpdateScore`. Returns the node that holds the member afterwards. */
  rescore(node: SkiplistNode, score: number): SkiplistNode {
    const { member, score: from, backward } = node;
    this.searchBefore('rescore', node);
    const next = node.forward(0);
    const inPlace = (!backward || backward.score < score) && (!next || next.score > score);
    if (inPlace) node.score = score;
    this.machine.heap.touch(node.address);
    this.machine.trace?.step(this, 'skiplist.rescore', { from, to: score, inPlace }, node);
    if (inPlace) return node;
    this.unlink(node, 'rescore');
    return this.link(score, member, node.memberAddress, this.embeds ? node : null);
  }

  /** `zslGetRank`, from 1. */
  rankOf(node: SkiplistNode): number {
    const upToNode: Test = (next) => next === node || precedes(next, node.score, node.member);
    this.search('rank', node, upToNode, (at) => at === node);
    this.reach('rank', node, rank[0]!);
    return rank[0]!;
  }

  /** `zslGetElementByRank`, from 1. */
  atRank(wanted: number): SkiplistNode {
    const upToRank: Test = (_, reached) => reached <= wanted;
    const node = this.search('byRank', wanted, upToRank, (_, reached) => reached === wanted);
    return this.reach('byRank', node, wanted);
  }

  /** `zslFirstInRange` */
  firstIn(range: Range): SkiplistNode | null {
    if (!this.overlaps(range)) return null;
    const node = this.searchRangeStart(range).forward(0);
    return node && range.withinMax(node) ? this.reach('rangeStart', node, rank[0]! + 1) : null;
  }

  /** `zslLastInRange` */
  lastIn(range: Range): SkiplistNode | null {
    if (!this.overlaps(range)) return null;
    const node = this.search('rangeEnd', range, (next) => range.withinMax(next));
    return range.reachesMin(node) ? this.reach('rangeEnd', node, rank[0]!) : null;
  }

  /** Reports a node that a range passes, and returns its neighbour on level 1. */
  walk(node: SkiplistNode, backward: boolean): SkiplistNode | null {
    this.machine.cpu.charge(COST.hop);
    this.machine.trace?.step(this, 'skiplist.walk', { backward }, node);
    return backward ? node.backward : node.forward(0);
  }

  /** `zslDeleteRangeByScore` and `…ByLex` */
  deleteRange(range: Range, removed: (member: Bytes) => void): void {
    this.searchRangeStart(range);
    this.deleteWhile((node) => range.withinMax(node), removed);
  }

  /** `zslDeleteRangeByRank`, from 1. */
  deleteRanks(start: number, count: number, removed: (member: Bytes) => void): void {
    this.search('rangeStart', start, (_, reached) => reached < start);
    this.deleteWhile(() => count-- > 0, removed);
  }

  *[Symbol.iterator](): Generator<SkiplistNode> {
    for (let node = this.first; node; node = node.forward(0)) yield node;
  }

  relocate(visit: Relocate): void {
    this.relocateShell(visit);
    for (const node of this) node.relocate(visit);
  }

  relocateShell(visit: Relocate): void {
    const { header } = this;
    const joined = header.address === this.address;
    this.address = visit(this.address);
    header.address = joined ? this.address : visit(header.address);
  }

  /** The one search: follows links while they lead to a node that `passes`, and stops early if it has `arrived`. */
  private search(goal: SkiplistGoal, target: SkiplistTarget, passes: Test, arrived?: Test): SkiplistNode {
    const { closeTrace: trace, cpu } = this.machine;
    let node = this.header;
    let passed = 0;
    trace?.step(this, 'skiplist.start', { goal, target }, node);
    for (let level = this.level - 1; level >= 0; level--) {
      for (let next; (next = node.forward(level)) && passes(next, passed + node.span(level)); node = next) {
        passed += node.span(level);
        cpu.charge(COST.hop);
        trace?.step(this, 'skiplist.advance', { goal, target, from: node, level, passed }, next);
      }
      if (arrived?.(node, passed)) break;
      update[level] = node;
      rank[level] = passed;
      cpu.charge(COST.hop);
      trace?.step(this, 'skiplist.drop', { goal, target, from: node, level, passed }, node);
    }
    rank[0] = passed;
    return node;
  }

  private searchBefore(goal: SkiplistGoal, target: Scored): void {
    const { score, member } = target;
    this.search(goal, target, (next) => precedes(next, score, member));
  }

  private searchRangeStart(range: Range): SkiplistNode {
    return this.search('rangeStart', range, (next) => !range.reachesMin(next));
  }

  /** A node that is `kept` has only left its place, and has its height and its block still. */
  private link(
    score: number,
    member: Bytes,
    memberAddress: Address,
    kept: SkiplistNode | null = null,
  ): SkiplistNode {
    const { heap, trace, random } = this.machine;
    this.searchBefore('insert', { score, member });

    let height = kept?.height ?? 1;
    while (!kept && height < MAX_LEVEL && random.heights.fraction() < PROMOTION_ODDS) height++;
    const oldLevel = this.level;
    for (; this.level < height; this.level++) {
      update[this.level] = this.header;
      rank[this.level] = 0;
      this.header.setLink(this.level, null, this.length);
    }
    const address = kept?.address ?? heap.allocate(this.bytesOf({ height, member }));
    if (this.embeds && !kept) this.held += heap.sizeAt(address);
    const node = new SkiplistNode(member, score, height, address, memberAddress);
    trace?.step(this, 'skiplist.height', kept ? { oldLevel, kept: true } : { oldLevel }, node);

    for (let level = 0; level < height; level++) {
      const previous = update[level]!;
      const between = rank[0]! - rank[level]!;
      node.setLink(level, previous.forward(level), previous.span(level) - between);
      previous.setLink(level, node, between + 1);
      heap.touch(previous.address);
      trace?.step(this, 'skiplist.link', { level, previous }, node);
    }
    this.adjustSpansAbove(node, 1);

    node.backward = update[0] === this.header ? null : update[0]!;
    this.setBackward(node.forward(0), node);
    this.length++;
    trace?.step(this, 'skiplist.backward', {}, node);
    return node;
  }

  /** `zslDeleteNode`. For a new score, the member stays allocated, and with it a node that holds it. */
  private unlink(node: SkiplistNode, goal: SkiplistGoal): void {
    const { heap, trace } = this.machine;
    this.reach(goal, node, rank[0]! + 1);
    for (let level = 0; level < node.height; level++) {
      const previous = update[level]!;
      previous.setLink(level, node.forward(level), previous.span(level) + node.span(level) - 1);
      heap.touch(previous.address);
      trace?.step(this, 'skiplist.unlink', { level, previous }, node);
    }
    this.adjustSpansAbove(node, -1);

    this.setBackward(node.forward(0), node.backward);
    const oldLevel = this.level;
    while (this.level > 1 && !this.header.forward(this.level - 1)) this.level--;
    this.length--;
    if (this.embeds && goal === 'delete') this.held -= heap.sizeAt(node.address);
    if (!this.embeds || goal === 'delete') heap.free(node.address);
    trace?.step(this, 'skiplist.removed', { oldLevel }, node);
    if (!this.embeds && goal === 'delete') heap.free(node.memberAddress);
  }

  /** One search serves the whole run, since the nodes before it stay the same. */
  private deleteWhile(doomed: (node: SkiplistNode) => boolean, removed: (member: Bytes) => void): void {
    for (let node = update[0]!.forward(0); node && doomed(node); node = node.forward(0)) {
      this.unlink(node, 'delete');
      removed(node.member);
    }
  }

  /** The links that pass over a node without touching it now move on by one more, or one fewer. */
  private adjustSpansAbove(node: SkiplistNode, by: 1 | -1): void {
    const height = node.height;
    if (height === this.level) return;
    for (let level = height; level < this.level; level++) {
      const previous = update[level]!;
      previous.setLink(level, previous.forward(level), previous.span(level) + by);
      this.machine.heap.touch(previous.address);
    }
    this.machine.trace?.step(this, 'skiplist.spans', { by }, node);
  }

  private setBackward(of: SkiplistNode | null | undefined, to: SkiplistNode | null): void {
    if (of) of.backward = to;
    else this.tail = to;
    this.machine.heap.touch(this.address);
    if (of) this.machine.heap.touch(of.address);
  }

  private overlaps(range: Range): boolean {
    return this.tail !== null && overlaps(range, this.first!, this.tail);
  }

  private reach(goal: SkiplistGoal, node: SkiplistNode, at: number): SkiplistNode {
    this.machine.trace?.step(this, 'skiplist.reach', { goal, rank: at }, node);
    return node;
  }
}
