/** The radix tree, from left to right, so that a key's bytes read along the path to its listpack. */
import type { RaxNodeFrame } from '../../../world/api';
import { address, hex, shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import {
  caption,
  centred,
  isGap,
  type Item,
  type Link,
  type Options,
  type Point,
  type Tip,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { streamText } from './text';

const CELL = 20;
const LEAF = 10;
const BRANCH = 24;
export const LINK = 13;

export interface Tree {
  items: Item[];
  links: Link[];
  /** Where the pointer to each listpack starts, by master ID. */
  leaves: Map<string, Point>;
}

/** IDs are mostly zeros, so a repeated byte is written once. */
function runText(bytes: number[]): string {
  return `${bytes.map(hex).join(' ')} `
    .replace(/(.. )\1{2,}/g, (run, byte: string) => `${byte.trim()}×${run.length / 3} `)
    .trim();
}

function tipOf(node: RaxNodeFrame, { language, details }: Options): Tip {
  const { kinds, tip } = streamText[language];
  const code = withoutGaps(node.edges).flatMap((edge) => edge.bytes.map(hex));
  const rows: Tip['rows'] = [];
  if (code.length > 0) rows.push({ code: code.join(' '), meaning: node.compressed ? tip.run : tip.branch });
  if (node.master) rows.push({ code: node.master, meaning: tip.key });
  if (details)
    rows.push({ code: address(node.block), tone: 'structure', meaning: tip.treeBlock(node.block.size) });
  return { heading: kinds[node.compressed ? 'compressed' : code.length > 0 ? 'branch' : 'leaf'], rows };
}

/** `rowOf` gives the middle of a listpack's row, or of the only row if there is no listpack. */
export function layoutTree(
  head: RaxNodeFrame,
  rowOf: (master: string | null) => number,
  options: Options,
): Tree {
  const text = streamText[options.language];
  const tree: Tree = { items: [], links: [], leaves: new Map() };

  /** Returns the height at which the node is entered. */
  function place(node: RaxNodeFrame, x: number): number {
    const edges = withoutGaps(node.edges);
    const common = { id: `rax:${node.id}`, x, mark: node.mark, unbadged: true, tip: tipOf(node, options) };
    const tone = node.mark ?? 'structure';
    if (!edges[0]) {
      const y = rowOf(node.master);
      const size = { width: LEAF, height: LEAF };
      const cells = [{ x: 0, y: 0, ...size, tone, look: 'round' } as const];
      tree.items.push({
        ...common,
        y: y - LEAF / 2,
        ...size,
        cells,
        labels: [],
        data: { kind: 'rax', shape: 'leaf' },
      });
      if (node.master) tree.leaves.set(node.master, [x + LEAF, y]);
      return y;
    }

    const texts = edges.map((edge) => runText(edge.bytes));
    const width = node.compressed ? textWidth(texts[0]!, 'small') + 10 : BRANCH;
    const rows = edges.map(({ to }) => {
      const y = place(to, x + width + LINK);
      tree.links.push({
        id: `edge:${to.id}`,
        points: [
          [x + width, y],
          [x + width + LINK, y],
        ],
        tone: node.mark && to.mark,
      });
      return y;
    });
    const top = rows[0]! - CELL / 2;
    const height = rows.at(-1)! - rows[0]! + CELL;
    tree.items.push({
      ...common,
      y: top,
      width,
      height,
      cells: [{ x: 0, y: 0, width, height, tone }],
      labels: rows.map((y, i) => centred(width / 2, y - top, texts[i]!, 'small', tone)),
      data: { kind: 'rax', shape: node.compressed ? 'compressed' : 'branch', bytes: texts.join() },
    });
    for (const { id, count } of node.edges.filter(isGap)) {
      const y = id === 'before' ? top - 15 : top + height + 1;
      const note = caption(`children:${node.id}:${id}`, x, y, [
        { text: `+${shortCount(count)}`, font: 'small' },
      ]);
      tree.items.push({
        ...note,
        x: Math.max(0, x + (width - note.width) / 2),
        title: text.moreChildren(count),
      });
    }
    return top + height / 2;
  }

  place(head, 0);
  return tree;
}
