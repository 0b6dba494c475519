import { Quicklist } from '../../structures/quicklist';
import type { QuicklistNode } from '../../structures/quicklist-node';

/** Where 6.2's quicklist goes its own way. */
export class OldQuicklist extends Quicklist {
  /** It never notices a node's last item, and at the head of the list it splits off nothing rather than add a node. */
  protected override spills(node: QuicklistNode, after: boolean): boolean {
    return !after && node.previous !== null;
  }

  /** A node of its own for a large item came with 7.0. */
  protected override isLarge(): boolean {
    return false;
  }
}
