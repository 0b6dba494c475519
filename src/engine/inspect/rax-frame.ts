import { bytes, toArray } from '../data/bytes';
import type { Heap } from '../machine/heap';
import type { StepKind } from '../steps';
import type { Rax } from '../structures/rax';
import type { RaxNode } from '../structures/rax-node';
import type { RaxFocus } from '../structures/steps/stream';
import { formatId } from '../structures/stream-id';
import type { StreamNode } from '../structures/stream-node';
import type { Mark, Page } from './frames';
import { gap } from './lens';
import type { RaxNodeFrame } from './stream-frames';

const MARKS: Partial<Record<StepKind, Mark>> = {
  'rax.split': 'new',
  'rax.add': 'new',
  'rax.compress': 'new',
};

/** The paths to the keys in `page`. A stream's keys are all 16 bytes long, so they lie on leaves. */
export function raxFrame(
  tree: Rax<StreamNode>,
  heap: Heap,
  page: Page,
  step?: RaxFocus & { node?: object; kind: StepKind; shared: number },
): RaxNodeFrame {
  const markOf = (node: object, path: string): Mark | undefined => {
    if (!step?.key.startsWith(path)) return undefined;
    if (node === step.node) return MARKS[step.kind] ?? 'current';
    return path.length >= step.depth ? undefined : path.length >= step.shared ? 'new' : 'visited';
  };

  const frame = (node: RaxNode<StreamNode>, path: string, rank: number): RaxNodeFrame => {
    const shown: RaxNodeFrame['edges'] = [];
    let before = 0;
    node.children.forEach((child, i) => {
      const edge = node.edge(i);
      if (rank + child.keys <= page.offset) before++;
      else if (rank < page.offset + page.size)
        shown.push({ bytes: [...toArray(bytes(edge))], to: frame(child, path + edge, rank) });
      rank += child.keys;
    });
    return {
      id: String(node.id),
      block: { address: node.address, size: node.size, allocated: heap.sizeAt(node.address) },
      compressed: node.compressed,
      edges: [
        ...gap('before', before),
        ...shown,
        ...gap('after', node.children.length - before - shown.length),
      ],
      master: node.value && formatId(node.value.master),
      mark: markOf(node, path),
    };
  };
  return frame(tree.head, '', 0);
}
