/**
 * A quicklist (`quicklist.c`): a doubly linked list of listpacks. One long listpack would shift megabytes on
 * a push, and a node per item would spend more on pointers than on data; a few kilobytes a node avoids both.
 *
 * `fill` limits a node: a positive one is a count, and -1 to -5 mean 4 to 64 KiB. Only an insert into the
 * middle of a full node splits it, and only a split merges neighbours. Removal leaves small nodes as they are.
 */
import { type Bytes, toArray } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import { toItem } from './listpack-format';
import { type PackedSequence, type Position, packedFormat } from './packed';
import { PLAIN_NODE_BYTES } from './plain-item';
import { QuicklistChain } from './quicklist-chain';
import type { QuicklistNode } from './quicklist-node';
import { TRACED_STOPS } from './walk';

export type End = 'head' | 'tail';

/** A node that is limited by count still stops here. */
const SAFETY_BYTES = 8192;

/** An entry in an open node. */
interface Place {
  node: QuicklistNode;
  at: Position;
}

/** What a walk does after a visit. */
export type Verdict = 'next' | 'stop' | 'remove' | 'removeAndStop';

export function byteLimitOf(fill: number): number {
  return fill < 0 ? 2048 << Math.min(-fill, 5) : SAFETY_BYTES;
}

export class Quicklist extends QuicklistChain {
  count = 0;
  readonly fill: number;

  constructor(
    machine: Machine,
    fill: number,
    depth: number,
    protected readonly tuning: { readonly plainNodeBytes: number } = { plainNodeBytes: PLAIN_NODE_BYTES },
  ) {
    super(machine, Math.min(depth, 2 ** 16 - 1));
    this.fill = Math.max(-5, Math.min(fill, 2 ** 15 - 1));
  }

  get byteLimit(): number {
    return byteLimitOf(this.fill);
  }

  /** `quicklistPushHead` and `quicklistPushTail` */
  push(end: End, value: Bytes): void {
    const node = this[end];
    if (node && !this.isLarge(value) && this.accepts(node, value, end))
      this.put(node, this.edge(node, end), value);
    else this.putInNewNode(node, end === 'tail', value);
  }

  /** `quicklistAppendListpack` and `quicklistAppendPlainNode`: a whole node, whatever its size. */
  appendNode(data: Uint8Array | PackedSequence, plain: boolean): void {
    const { tail } = this;
    const node = this.addNode(tail, true, data, plain);
    this.count += node.count;
    if (tail) this.settle(tail);
    this.tidy(node);
  }

  /** Of a list of one packed node: frees all but that node's block. */
  dissolve(): PackedSequence {
    const node = this.head!;
    this.decompress(node);
    this.machine.heap.free(node.address);
    this.machine.heap.free(this.address);
    return node.packed;
  }

  /** Of a list that is not empty. */
  pop(end: End): Bytes {
    const node = this[end]!;
    const at = node.items.seek(end === 'head' ? 0 : -1)!;
    const value = node.items.get(at);
    this.take(node, at, 1);
    return value;
  }

  /** `count` items from `index` on, towards `end`. */
  read(index: number, count: number, towards: End): Bytes[] {
    const values: Bytes[] = [];
    this.walk(index, towards, ({ node, at }) => (values.push(node.items.get(at)) < count ? 'next' : 'stop'));
    return values;
  }

  /** Tells `visit` whether each item, from one end on, equals `wanted`. */
  match(wanted: Bytes, from: End, visit: (equal: boolean) => Verdict): void {
    const item = toItem(wanted);
    this.walk(from === 'head' ? 0 : this.count - 1, from === 'head' ? 'tail' : 'head', ({ node, at }) =>
      visit(node.items.holds(at, item)),
    );
  }

  /** `quicklistReplaceAtIndex`. The node may grow past its limit. */
  replace(index: number, value: Bytes): void {
    const { node, position } = this.locate(index);
    this.open(node);
    const at = node.items.seek(position)!;
    if (node.plain || this.isLarge(value)) {
      // The new item goes after the old, which is then the last of its node.
      this.insert({ node, at }, true, value);
      this.open(node);
      if (!this.take(node, node.items.seek(-1)!, 1)) this.settle(node);
      return;
    }
    node.packed.replace(at, value);
    this.settle(node);
  }

  /** Inserts beside the first item that equals `pivot`, if there is one. */
  insertBeside(pivot: Bytes, after: boolean, value: Bytes): boolean {
    for (const node of this.nodes()) {
      this.open(node);
      const at = node.items.find(pivot, 1);
      if (at !== null) {
        this.insert({ node, at }, after, value);
        return true;
      }
      this.settle(node);
    }
    return false;
  }

  /** `quicklistDelRange`. A node that lies wholly inside goes without being read. */
  deleteRange(index: number, count: number): void {
    if (count <= 0) return;
    let { node, position } = this.locate(index);
    this.glance(node);
    for (let left = count; left > 0; position = 0) {
      const { next } = node;
      const taken = Math.min(left, node.count - position);
      if (taken === node.count) {
        this.drop(node);
      } else {
        this.open(node);
        this.take(node, node.packed.seek(position)!, taken);
        this.close(node);
      }
      left -= taken;
      node = next!;
    }
  }

  /** `quicklistDup` */
  copy(): Quicklist {
    const copy = new (this.constructor as typeof Quicklist)(this.machine, this.fill, this.depth, this.tuning);
    for (const node of this.nodes()) {
      const { tail } = copy;
      const added = copy.addNode(tail, true, node.snapshot(), node.plain);
      if (node.lzf) added.compress();
      if (tail) copy.settle(tail);
      copy.tidy(added);
    }
    copy.count = this.count;
    return copy;
  }

  /** Finds an index's node from the nearer end, passing whole nodes by their counts. */
  private locate(index: number): { node: QuicklistNode; position: number } {
    const { trace, cpu } = this.machine;
    const from = index <= (this.count - 1) / 2 ? 'head' : 'tail';
    const distance = from === 'head' ? index : this.count - 1 - index;
    let node = this[from]!;
    let passed = 0;
    while (passed + node.count <= distance) {
      passed += node.count;
      cpu.charge(COST.hop);
      trace?.step(this, 'quicklist.skip', { count: node.count, passed, index, from }, node);
      node = (from === 'head' ? node.next : node.previous)!;
    }
    const position = from === 'head' ? distance - passed : node.count - 1 - (distance - passed);
    trace?.step(this, 'quicklist.locate', { index, position, count: node.count }, node);
    return { node, position };
  }

  /** `quicklistNext`: opens each node on the way in, and settles it on the way out. */
  private walk(index: number, towards: End, visit: (place: Place) => Verdict): void {
    const forward = towards === 'tail';
    const start = this.locate(index);
    const { trace } = this.machine;
    const reach = forward ? this.count - index : index + 1;
    let { position } = start;
    let taken = 0;
    for (let node: QuicklistNode | null = start.node; node; position = forward ? 0 : -1) {
      const following: QuicklistNode | null = forward ? node.next : node.previous;
      this.open(node);
      const { items } = node;
      let verdict: Verdict = 'next';
      let dropped = false;
      const first = items.seek(position);
      for (let at = first; at !== null && (verdict === 'next' || verdict === 'remove');) {
        this.machine.cpu.charge(COST.packedEntry);
        verdict = visit({ node, at });
        const last = ++taken === reach || verdict === 'stop' || verdict === 'removeAndStop';
        // Of a walk of one item, finding it has said everything.
        if (last ? taken > 1 : taken <= TRACED_STOPS)
          trace?.step(this, 'walk.item', { index, start: first!, offset: at, taken }, node);
        if (!forward) index--;
        else if (verdict === 'next') index++;
        let next: Position | null = forward ? items.next(at) : items.previous(at);
        if (verdict === 'remove' || verdict === 'removeAndStop') {
          dropped = this.take(node, at, 1);
          if (forward && next !== null) next = at;
        }
        at = next;
      }
      const stopped = verdict === 'stop' || verdict === 'removeAndStop';
      if (!dropped && !stopped) this.settle(node);
      else if (!dropped) this.tidy(node);
      else if (stopped && following) this.tidy(following);
      node = stopped ? null : following;
    }
  }

  /** `_quicklistInsert` */
  private insert({ node, at }: Place, after: boolean, value: Bytes): void {
    const { items } = node;
    const gap = after ? (items.next(at) ?? items.end) : at;
    if (!this.isLarge(value) && this.accepts(node, value, 'here')) {
      this.put(node, gap, value);
      return this.close(node);
    }
    if (gap !== this.edge(node, after ? 'tail' : 'head') || !this.spills(node, after))
      return this.split(node, gap, after, value);

    const neighbour = after ? node.next : node.previous;
    if (!neighbour || !this.hasRoom(neighbour, value)) return this.putInNewNode(node, after, value);
    const where = after ? 'next' : 'previous';
    this.machine.trace?.step(this, 'quicklist.fits', { value, where }, neighbour);
    this.open(neighbour);
    this.put(neighbour, this.edge(neighbour, after ? 'head' : 'tail'), value);
    this.close(neighbour);
    if (node.recompress) this.tidy(node);
  }

  /** Cuts a node at `gap`. The side without the pivot becomes a new node, and takes the value. */
  private split(node: QuicklistNode, gap: Position, after: boolean, value: Bytes): void {
    const added = this.addNode(node, after, node.snapshot());
    const [left, right] = after ? [node, added] : [added, node];
    const first = node.packed.first()!;
    let before = 0;
    for (let at = first; at < gap; at = node.packed.next(at) ?? gap) before++;
    this.machine.untraced(() => {
      left.packed.remove(gap, left.count - before);
      right.packed.remove(first, before);
    });
    this.machine.trace?.step(this, 'quicklist.split', { left: left.count, right: right.count }, left);
    if (this.isLarge(value)) {
      this.putInNewNode(node, after, value);
      return this.settle(added);
    }
    this.put(added, this.edge(added, after ? 'head' : 'tail'), value);
    this.settle(node);
    this.tidy(added);

    // `_quicklistMergeNodes`: the two pairs further out, and then this node with each neighbour.
    this.merge(node.previous?.previous, node.previous);
    this.merge(node.next, node.next?.next);
    const centre = this.merge(node.previous, node) ?? node;
    this.merge(centre, centre.next);
  }

  /** Returns the node that is left, or null if the two do not fit in one. */
  private merge(left?: QuicklistNode | null, right?: QuicklistNode | null): QuicklistNode | null {
    if (!left || !right || left.plain || right.plain) return null;
    const { trace } = this.machine;
    const bytes = left.size + right.size - this.machine.profile.traits.mergeSaving;
    if (!this.within(left.count + right.count, bytes)) return null;
    trace?.step(this, 'quicklist.mergeable', { left: left.count, right: right.count, bytes }, left);
    this.decompress(left);
    this.decompress(right);
    // The larger stays, so that fewer bytes are copied.
    const [kept, emptied] = this.weight(left) >= this.weight(right) ? [left, right] : [right, left];
    kept.packed.insertAll(this.edge(kept, kept === left ? 'tail' : 'head'), emptied.packed);
    this.removeNode(emptied);
    trace?.step(this, 'quicklist.merge', {}, kept);
    this.settle(kept);
    return kept;
  }

  private putInNewNode(neighbour: QuicklistNode | null, after: boolean, value: Bytes): void {
    const plain = this.isLarge(value);
    const node = this.addNode(neighbour, after, plain ? toArray(value) : undefined, plain);
    const where = node.previous && node.next ? 'between' : after ? 'tail' : 'head';
    this.machine.trace?.step(this, 'quicklist.newNode', { where, nodes: this.nodeCount }, node);
    if (plain) this.changeCount(node, 1);
    else this.put(node, node.packed.end, value);
    if (neighbour) this.settle(neighbour);
    this.tidy(node);
  }

  private put(node: QuicklistNode, at: Position, value: Bytes): void {
    this.changeCount(node, 1);
    node.packed.insert(at, value);
  }

  /** Returns whether that was the last of the node. */
  private take(node: QuicklistNode, at: Position, count: number): boolean {
    if (!node.plain) {
      this.changeCount(node, -count);
      node.packed.remove(at, count);
      if (node.count > 0) return false;
    }
    this.drop(node);
    return true;
  }

  private drop(node: QuicklistNode): void {
    this.machine.trace?.step(this, 'quicklist.dropNode', {}, node);
    this.count -= node.count;
    this.removeNode(node);
  }

  private changeCount(node: QuicklistNode, by: number): void {
    this.count += by;
    this.machine.heap.touch(this.address);
    this.machine.heap.touch(node.address);
  }

  private edge({ items }: QuicklistNode, end: End): Position {
    return (end === 'head' ? items.first() : null) ?? items.end;
  }

  private within(count: number, bytes: number): boolean {
    return bytes <= this.byteLimit && (this.fill < 0 || count <= this.fill);
  }

  /** What an item is taken to add to a node. */
  estimate({ length }: Bytes): number {
    return length + packedFormat(this.machine).overhead(length);
  }

  /** Settles a node that is new, or that work has stopped in. */
  protected tidy(node: QuicklistNode): void {
    this.settle(node);
  }

  /** What finding an index does to its node, if nothing is read there. */
  protected glance(node: QuicklistNode): void {
    this.settle(node);
  }

  /** Of two nodes that merge, the heavier stays. */
  protected weight(node: QuicklistNode): number {
    return node.size;
  }

  /** Whether an item for the very edge of a full node goes beside the node. If not, the node is split there. */
  protected spills(_node: QuicklistNode, _after: boolean): boolean {
    return true;
  }

  protected isLarge(value: Bytes): boolean {
    return value.length >= this.tuning.plainNodeBytes;
  }

  /** `_quicklistNodeAllowInsert` */
  private hasRoom(node: QuicklistNode, value: Bytes): boolean {
    if (node.plain || this.isLarge(value)) return false;
    return this.within(node.count + 1, node.size + this.estimate(value));
  }

  private accepts(node: QuicklistNode, value: Bytes, where: End | 'here'): boolean {
    if (node.plain) return false;
    const fits = this.hasRoom(node, value);
    this.machine.trace?.step(this, fits ? 'quicklist.fits' : 'quicklist.full', { value, where }, node);
    return fits;
  }
}
