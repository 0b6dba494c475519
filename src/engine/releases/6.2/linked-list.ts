/**
 * A list as Redis 3.0 and earlier kept a long one (`adlist.c`): a node for each item, which points to both its
 * neighbours and to a string object. No release that Redscope models has it. It is here to be compared with.
 */

import { type Bytes, detach } from '../../data/bytes';
import { label } from '../../data/display';
import { parseInt64 } from '../../data/integer';
import type { LinkedListFrame, LinkedNodeFrame, Mark } from '../../inspect/frames';
import { type Lens, between, block, pageOf } from '../../inspect/lens';
import { COST } from '../../machine/cpu';
import type { Address, Heap, Relocate } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import type { StepKind } from '../../steps';
import type { End, Verdict } from '../../structures/quicklist';
import { TRACED_STOPS } from '../../structures/walk';
import type { ListItems, ListStore } from '../../values/list';
import { inSharedRange } from '../../values/string';
import { OBJECT_BYTES, extrapolate } from '../../values/value';

/** Its two ends, three functions and a length. */
const LIST_BYTES = 48;
const NODE_BYTES = 24;
/** Every SDS had a header of 8 bytes then, and a terminator. */
const SDS_OVERHEAD = 9;
const EMBSTR_LIMIT = 39;
const WINDOW_NODES = 6;

const MARKS: Partial<Record<StepKind, Mark>> = {
  'linked.link': 'new',
  'linked.hop': 'current',
  'linked.unlink': 'removed',
};

/** The allocations of an item's object: none for a shared integer, and two for a long text. */
function sizesOf(text: Bytes): number[] {
  const integer = parseInt64(text);
  if (integer !== null) return inSharedRange(integer) ? [] : [OBJECT_BYTES];
  const sds = SDS_OVERHEAD + text.length;
  return text.length <= EMBSTR_LIMIT ? [OBJECT_BYTES + sds] : [OBJECT_BYTES, sds];
}

class Node {
  previous: Node | null = null;
  next: Node | null = null;
  address: Address;
  private item: Address[];

  constructor(
    private readonly heap: Heap,
    readonly id: number,
    readonly text: Bytes,
  ) {
    this.item = sizesOf(text).map((size) => heap.allocate(size));
    this.address = heap.allocate(NODE_BYTES);
  }

  get itemBytes(): number {
    return this.item.reduce((sum, address) => sum + this.heap.sizeAt(address), 0);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.item = this.item.map(visit);
  }
}

export class LinkedList implements ListStore, ListItems {
  readonly encoding = 'linkedlist';
  length = 0;
  private address: Address;
  private head: Node | null = null;
  private tail: Node | null = null;
  private nextId = 0;

  constructor(private readonly machine: Machine) {
    this.address = machine.heap.allocate(LIST_BYTES);
  }

  get items(): ListItems {
    return this;
  }

  texts(): Bytes[] {
    return Array.from(this.nodes(), ({ text }) => text);
  }

  push(end: End, value: Bytes): void {
    this.link(end === 'head' ? null : this.tail, end === 'head' ? 0 : this.length, value);
  }

  pop(end: End): Bytes {
    const node = this[end]!;
    this.unlink(node, end === 'head' ? 0 : this.length - 1);
    return node.text;
  }

  read(index: number, count: number, towards: End): Bytes[] {
    const values: Bytes[] = [];
    this.walk(this.locate(index), index, towards, ({ text }) =>
      values.push(text) < count ? 'next' : 'stop',
    );
    return values;
  }

  match(wanted: Bytes, from: End, visit: (equal: boolean) => Verdict): void {
    const look = ({ text }: Node): Verdict => visit(text === wanted);
    if (from === 'head') this.walk(this.head, 0, 'tail', look);
    else this.walk(this.tail, this.length - 1, 'head', look);
  }

  replace(index: number, value: Bytes): void {
    const node = this.locate(index);
    this.unlink(node, index);
    this.link(node.previous, index, value);
  }

  insertBeside(pivot: Bytes, after: boolean, value: Bytes): boolean {
    let index = 0;
    const stop = this.walk(this.head, 0, 'tail', ({ text }) => (index++, text === pivot ? 'stop' : 'next'));
    if (stop) this.link(after ? stop : stop.previous, after ? index : index - 1, value);
    return stop !== null;
  }

  deleteRange(index: number, count: number): void {
    if (count > 0)
      this.walk(this.locate(index), index, 'tail', () => (--count > 0 ? 'remove' : 'removeAndStop'));
  }

  copy(): LinkedList {
    const copy = new LinkedList(this.machine);
    for (const { text } of this.nodes()) copy.push('tail', text);
    return copy;
  }

  usage(_heap: Heap, samples: number): number {
    return (
      LIST_BYTES + extrapolate(this.nodes(), this.length, samples, (node) => NODE_BYTES + node.itemBytes)
    );
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    for (const node of this.nodes()) node.relocate(visit);
  }

  frame({ heap, event, offset }: Lens): LinkedListFrame {
    const mark = event && MARKS[event.kind];
    const focus = mark && 'index' in event.vars ? event.vars.index : undefined;
    const page = pageOf(this.length, WINDOW_NODES, focus, offset);
    const nodes: LinkedNodeFrame[] = [];
    let index = 0;
    for (const { id, address, text, itemBytes } of this.nodes()) {
      if (index >= page.offset + page.size) break;
      if (index >= page.offset)
        nodes.push({
          id: `node:${id}`,
          index,
          block: block(heap, address, NODE_BYTES),
          text: label(text),
          length: text.length,
          itemBytes,
          mark: index === focus ? mark : undefined,
        });
      index++;
    }
    const own = block(heap, this.address, LIST_BYTES);
    return { part: 'linkedlist', block: own, count: this.length, nodes: between(page, nodes), page };
  }

  private *nodes(): Generator<Node> {
    for (let node = this.head; node; node = node.next) yield node;
  }

  /** From the nearer end, one pointer at a time. */
  private locate(index: number): Node {
    const fromHead = index <= (this.length - 1) / 2;
    let left = fromHead ? index : this.length - 1 - index;
    const look = (): Verdict => (left-- > 0 ? 'next' : 'stop');
    if (left === 0) return (fromHead ? this.head : this.tail)!;
    return (
      fromHead ? this.walk(this.head, 0, 'tail', look) : this.walk(this.tail, this.length - 1, 'head', look)
    )!;
  }

  /** Returns the node at which `visit` stopped it. */
  private walk(node: Node | null, index: number, towards: End, visit: (node: Node) => Verdict): Node | null {
    const { cpu, trace } = this.machine;
    for (let hops = 0; node; hops++) {
      const next: Node | null = towards === 'tail' ? node.next : node.previous;
      const verdict = visit(node);
      const stops = verdict === 'stop' || verdict === 'removeAndStop';
      cpu.charge(COST.hop);
      if (hops > 0 && (hops <= TRACED_STOPS || stops || !next))
        trace?.step(this, 'linked.hop', { element: node.text, index, hops });
      const removes = verdict === 'remove' || verdict === 'removeAndStop';
      if (removes) this.unlink(node, index);
      if (stops) return node;
      index += towards === 'head' ? -1 : removes ? 0 : 1;
      node = next;
    }
    return null;
  }

  private link(previous: Node | null, index: number, text: Bytes): void {
    const { heap, trace } = this.machine;
    const node = new Node(heap, this.nextId++, detach(text));
    this.join(node, previous ? previous.next : this.head);
    this.join(previous, node);
    this.length++;
    trace?.step(this, 'linked.link', {
      element: text,
      index,
      nodeBytes: NODE_BYTES,
      itemBytes: node.itemBytes,
    });
  }

  private unlink(node: Node, index: number): void {
    this.machine.trace?.step(this, 'linked.unlink', { element: node.text, index });
    this.join(node.previous, node.next);
    this.length--;
    this.machine.heap.release(node);
  }

  private join(left: Node | null, right: Node | null): void {
    if (left) left.next = right;
    else this.head = right;
    if (right) right.previous = left;
    else this.tail = left;
    for (const side of [left, right]) this.machine.heap.touch(side?.address ?? this.address);
  }
}
