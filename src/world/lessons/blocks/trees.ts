/** The trees that a sorted set could have used, with only what is needed to build them and count their costs. */

export interface Index {
  insert(score: number): void;
  /** The nodes that are read to find a score that is there. */
  visits(score: number): number;
  /** The size that each node asks of the allocator. */
  blocks(): number[];
}

interface AvlNode {
  score: number;
  height: number;
  children: [AvlNode | null, AvlNode | null];
}

/** A score, a member, two children, a parent, and one word for its height and the count that ranks need. */
const AVL_NODE_BYTES = 48;

const heightOf = (node: AvlNode | null): number => node?.height ?? 0;

function measured(node: AvlNode): AvlNode {
  node.height = 1 + Math.max(heightOf(node.children[0]), heightOf(node.children[1]));
  return node;
}

const opposite = (side: 0 | 1): 0 | 1 => (side ? 0 : 1);

/** A rotation: the child on this side takes the node's place. */
function lift(node: AvlNode, side: 0 | 1): AvlNode {
  const child = node.children[side]!;
  node.children[side] = child.children[opposite(side)];
  child.children[opposite(side)] = measured(node);
  return measured(child);
}

function withScore(node: AvlNode | null, score: number): AvlNode {
  if (!node) return { score, height: 1, children: [null, null] };
  const side = score < node.score ? 0 : 1;
  const other = opposite(side);
  const child = (node.children[side] = withScore(node.children[side], score));
  if (child.height - heightOf(node.children[other]) < 2) return measured(node);
  if (heightOf(child.children[other]) > heightOf(child.children[side]))
    node.children[side] = lift(child, other);
  return lift(node, side);
}

export class AvlTree implements Index {
  private root: AvlNode | null = null;
  private size = 0;

  insert(score: number): void {
    this.root = withScore(this.root, score);
    this.size++;
  }

  visits(score: number): number {
    let count = 1;
    for (let node = this.root!; node.score !== score; count++)
      node = node.children[score < node.score ? 0 : 1]!;
    return count;
  }

  blocks(): number[] {
    return Array.from({ length: this.size }, () => AVL_NODE_BYTES);
  }
}

/** In a branch, each score is the least under the child at the same place. */
interface Page {
  scores: number[];
  children?: Page[];
}

const PAGE_BYTES = 1024;
const PAGE_HEADER = 24;
/** A leaf's entry is a score and a member. A branch's also has a child, and the count that ranks need. */
const capacityOf = ({ children }: Page): number =>
  Math.floor((PAGE_BYTES - PAGE_HEADER) / (children ? 32 : 16));
const placeIn = ({ scores }: Page, score: number): number => scores.findLastIndex((other) => other <= score);

/** Returns the new right half, if the page had to split. */
function addTo(page: Page, score: number): Page | null {
  const { scores, children } = page;
  if (children) {
    scores[0] = Math.min(scores[0]!, score);
    const at = placeIn(page, score);
    const half = addTo(children[at]!, score);
    if (half) {
      scores.splice(at + 1, 0, half.scores[0]!);
      children.splice(at + 1, 0, half);
    }
  } else scores.splice(placeIn(page, score) + 1, 0, score);
  if (scores.length <= capacityOf(page)) return null;
  const middle = scores.length >> 1;
  return { scores: scores.splice(middle), children: children?.splice(middle) };
}

export class BPlusTree implements Index {
  private root: Page = { scores: [] };

  insert(score: number): void {
    const { root } = this;
    const half = addTo(root, score);
    if (half) this.root = { scores: [root.scores[0]!, half.scores[0]!], children: [root, half] };
  }

  visits(score: number): number {
    let page = this.root;
    let count = 1;
    for (; page.children; count++) page = page.children[placeIn(page, score)]!;
    if (!page.scores.includes(score)) throw new Error(`The tree has lost ${score}`);
    return count;
  }

  blocks(): number[] {
    const under = ({ children = [] }: Page): number[] => [PAGE_BYTES, ...children.flatMap(under)];
    return under(this.root);
  }
}
