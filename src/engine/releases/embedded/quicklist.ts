import type { Bytes } from '../../data/bytes';
import { PLAIN_NODE_BYTES } from '../../structures/plain-item';
import { Quicklist } from '../../structures/quicklist';

/** An item that is larger than a whole node may be gets a plain node, unless `DEBUG` has set another size. */
export class PlainQuicklist extends Quicklist {
  protected override isLarge(value: Bytes): boolean {
    return this.tuning.plainNodeBytes === PLAIN_NODE_BYTES
      ? value.length > this.byteLimit
      : super.isLarge(value);
  }
}
