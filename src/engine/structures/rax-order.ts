/** A radix tree's keys in byte order. These only look: the tree must not change during a walk. */
import type { RaxNode } from './rax-node';

interface Tree<V> {
  readonly head: RaxNode<V>;
}

/** The values whose keys are `from` or later. A key comes before those that it is a prefix of. */
export function* ascending<V>({ head }: Tree<V>, from = ''): Generator<V, undefined> {
  if (head.value !== null && from === '') yield head.value;
  const stack = [{ node: head, key: '', next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.node.children[top.next];
    if (!node) {
      stack.pop();
      continue;
    }
    const key = top.key + top.node.edge(top.next++);
    if (key < from && !from.startsWith(key)) continue;
    if (node.value !== null && key >= from) yield node.value;
    stack.push({ node, key, next: 0 });
  }
}

/** The values whose keys are `from` or earlier, last first. */
export function* descending<V>({ head }: Tree<V>, from?: string): Generator<V, undefined> {
  const stack = [{ node: head, key: '', next: head.children.length - 1 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.node.children[top.next];
    if (!node) {
      stack.pop();
      if (top.node.value !== null) yield top.node.value;
      continue;
    }
    const key = top.key + top.node.edge(top.next--);
    if (from === undefined || key <= from) stack.push({ node, key, next: node.children.length - 1 });
  }
}

export function lastOf<V>({ head }: Tree<V>): V | null {
  let node = head;
  while (node.children.length > 0) node = node.children.at(-1)!;
  return node.value;
}

/** How many keys come before this one. */
export function rankOf<V>({ head }: Tree<V>, key: string): number {
  let rank = 0;
  let rest = key;
  for (let node: RaxNode<V> | undefined = head; node && rest !== '';) {
    if (node.value !== null) rank++;
    const parent: RaxNode<V> = node;
    const at = parent.children.findIndex((_, i) => rest.startsWith(parent.edge(i)));
    parent.children.forEach((child, i) => {
      if (i !== at && parent.edge(i) < rest) rank += child.keys;
    });
    node = parent.children[at];
    if (node) rest = rest.slice(parent.edge(at).length);
  }
  return rank;
}

/** The value that has `rank` keys before its own. There must be one. */
export function valueAt<V>({ head }: Tree<V>, rank: number): V {
  let node = head;
  while (node.value === null || rank-- > 0) {
    let at = 0;
    while (rank >= node.children[at]!.keys) rank -= node.children[at++]!.keys;
    node = node.children[at]!;
  }
  return node.value;
}
