import type { Bytes } from '../../data/bytes';
import { type End, Quicklist } from '../../structures/quicklist';
import type { QuicklistNode } from '../../structures/quicklist-node';

/** Where 6.2's quicklist goes its own way. */
export class OldQuicklist extends Quicklist {
  /** An end can be left compressed here, which a real server does not survive. */
  override push(end: End, value: Bytes): void {
    if (this[end]) this.decompress(this[end]);
    super.push(end, value);
  }

  override pop(end: End): Bytes {
    this.decompress(this[end]!);
    return super.pop(end);
  }

  /** A node stays open until later work passes through it. */
  protected override tidy(): void {}

  protected override glance(node: QuicklistNode): void {
    this.open(node);
  }

  /** A node that would not shrink stays due for another try. */
  protected override compress(node: QuicklistNode): void {
    const { recompress } = node;
    super.compress(node);
    if (!node.lzf) node.recompress = recompress;
  }

  protected override weight(node: QuicklistNode): number {
    return node.count;
  }

  /** It never notices a node's last item, and at the head of the list it splits off nothing rather than add a node. */
  protected override spills(node: QuicklistNode, after: boolean): boolean {
    return !after && node.previous !== null;
  }

  /** A node of its own for a large item came with 7.0. */
  protected override isLarge(): boolean {
    return false;
  }
}
