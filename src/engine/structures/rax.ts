/**
 * A radix tree (`rax.c`): an ordered map in which keys share the nodes of their common prefix, and a run of
 * bytes with no choice in it is one node. A lookup costs the key's length, however many keys there are.
 * `rax-node.ts` has the layout, and `rax-order.ts` walks the keys in order.
 */
import { COST } from '../machine/cpu';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Tracer } from '../machine/tracer';
import { RaxNode } from './rax-node';

interface Walk<V> {
  node: RaxNode<V>;
  /** The nodes above it, from the head down. */
  path: RaxNode<V>[];
  /** How many of the key's bytes led to it. */
  depth: number;
}

interface Options {
  /** Whether the values are freed with the tree. */
  owns: boolean;
  traced?: boolean;
}

export class Rax<V extends Allocated> implements Allocated {
  address: Address;
  head: RaxNode<V>;
  nodeCount = 0;
  private nextId = 0;

  constructor(
    private readonly machine: Machine,
    private readonly options: Options,
  ) {
    this.address = machine.heap.allocate(machine.profile.traits.sizes.rax);
    this.head = this.create();
  }

  get size(): number {
    return this.head.keys;
  }

  /** `raxFind` */
  find(key: string): V | null {
    const { node, depth } = this.walk(key, null);
    return depth === key.length ? node.value : null;
  }

  /** The descent with which `raxSeek` starts. */
  approach(key: string): void {
    this.walk(key, this.trace);
  }

  /** `raxInsert`, of a key that is absent. */
  insert(key: string, value: V): void {
    const { heap } = this.machine;
    const walk = this.walk(key, this.trace);
    if (walk.node.compressed && walk.depth < key.length) this.split(walk, key);

    const { path, depth: shared } = walk;
    let { node, depth } = walk;
    const before = this.nodeCount;
    while (depth < key.length) {
      // A leaf takes all that is left as one run. A branch takes one byte, in its place in the order.
      const edge = node.children.length === 0 ? key.slice(depth) : key[depth]!;
      let at = node.children.length;
      while (at > 0 && node.bytes[at - 1]! > edge) at--;
      const child = this.create();
      node.bytes = node.bytes.slice(0, at) + edge + node.bytes.slice(at);
      node.children.splice(at, 0, child);
      this.refit(node);
      path.push(node);
      node = child;
      depth += edge.length;
    }
    node.value = value;
    this.refit(node);
    for (const passed of [...path, node]) passed.keys++;
    heap.touch(this.address);
    this.trace?.step(this, 'rax.add', { key, depth, shared, nodes: this.nodeCount - before }, node);
  }

  /** `raxRemove`. The value is the caller's to free. */
  remove(key: string): V | null {
    const walk = this.walk(key, null);
    const { path } = walk;
    let { node, depth } = walk;
    const { value } = node;
    if (depth < key.length || value === null) return null;
    node.value = null;
    for (const passed of [...path, node]) passed.keys--;

    const before = this.nodeCount;
    let wasRun = false;
    while (node.children.length === 0 && node.value === null && path.length > 0) {
      const parent = path.pop()!;
      const at = parent.children.indexOf(node);
      depth -= parent.edge(at).length;
      wasRun = parent.compressed;
      parent.bytes = wasRun ? '' : parent.bytes.slice(0, at) + parent.bytes.slice(at + 1);
      parent.children.splice(at, 1);
      this.discard(node);
      node = parent;
    }
    if (this.nodeCount < before && !(wasRun && this.machine.profile.traits.keepsEmptiedRun)) this.refit(node);
    this.machine.heap.touch(this.address);
    this.trace?.step(this, 'rax.remove', { key, depth, freed: before - this.nodeCount }, node);

    // Redis does not look for a chain to merge when the key lay on a compressed node.
    if (node.passing && !node.compressed) this.compress({ node, path, depth }, key);
    return value;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    const waiting = [this.head];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      node.address = visit(node.address);
      if (this.options.owns) node.value?.relocate(visit);
      waiting.push(...node.children);
    }
  }

  private get trace(): Tracer | null {
    return this.options.traced ? this.machine.trace : null;
  }

  /** `raxLowWalk`: follows the key for as long as whole nodes match. */
  private walk(key: string, trace: Tracer | null): Walk<V> {
    const path: RaxNode<V>[] = [];
    let node = this.head;
    let depth = 0;
    while (depth < key.length && node.children.length > 0) {
      const { bytes, compressed } = node;
      const at = compressed ? (key.startsWith(bytes, depth) ? 0 : -1) : bytes.indexOf(key[depth]!);
      const length = compressed ? bytes.length : 1;
      trace?.step(this, 'rax.walk', { key, depth, matches: at >= 0 }, node);
      if (at < 0) break;
      path.push(node);
      node = node.children[at]!;
      depth += length;
    }
    this.machine.cpu.charge((path.length + 1) * COST.hop);
    return { node, path, depth };
  }

  /** Cuts a compressed node where the key leaves it, and moves the walk on to that place. */
  private split(walk: Walk<V>, key: string): void {
    const { node: old, path, depth } = walk;
    const { bytes, children, value } = old;
    let shared = 0;
    while (bytes[shared] === key[depth + shared]) shared++;

    // A key that goes on needs a branch to leave by. One that ends here needs only a node to lie on.
    const restAt = depth + shared < key.length ? shared + 1 : bytes.length;
    const rest = restAt < bytes.length ? [this.create(bytes.slice(restAt), children)] : children;
    const fork = this.create(bytes.slice(shared, restAt), rest, shared === 0 ? value : null);
    const top = shared === 0 ? fork : this.create(bytes.slice(0, shared), [fork], value);
    this.relink(path.at(-1), old, top);
    this.discard(old);

    if (top !== fork) path.push(top);
    walk.node = fork;
    walk.depth += shared;
    this.trace?.step(this, 'rax.split', { key, depth: walk.depth, length: bytes.length, shared }, fork);
  }

  /** Replaces the chain of passing nodes around this one with a single compressed node. */
  private compress({ node, path, depth }: Walk<V>, key: string): void {
    while (path.at(-1)?.passing) {
      node = path.pop()!;
      depth -= node.bytes.length;
    }
    const chain: RaxNode<V>[] = [];
    for (let link = node; link.passing; link = link.children[0]!) chain.push(link);
    if (chain.length < 2) return;

    const merged = this.create(chain.map((link) => link.bytes).join(''), chain.at(-1)!.children);
    this.relink(path.at(-1), node, merged);
    for (const link of chain) this.discard(link);
    this.trace?.step(this, 'rax.compress', { key, depth, merged: chain.length }, merged);
  }

  private create(bytes?: string, children?: RaxNode<V>[], value?: V | null): RaxNode<V> {
    this.nodeCount++;
    return new RaxNode(this.machine.heap, this.nextId++, bytes, children, value);
  }

  private discard(node: RaxNode<V>): void {
    this.nodeCount--;
    this.machine.heap.free(node.address);
  }

  private refit(node: RaxNode<V>): void {
    node.address = this.machine.heap.resize(node.address, node.size);
    this.machine.heap.touch(node.address, node.size);
  }

  private relink(parent: RaxNode<V> | undefined, old: RaxNode<V>, node: RaxNode<V>): void {
    if (parent) parent.children[parent.children.indexOf(old)] = node;
    else this.head = node;
    this.machine.heap.touch((parent ?? this).address);
  }
}
