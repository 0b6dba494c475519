import { type Bytes, fromArray } from '../data/bytes';
import { Block } from './block';
import type { Item } from './listpack-format';
import type { Position } from './packed';

/** From this size on, a list item is not put in a listpack. Only `DEBUG` can bring it within reach. */
export const PLAIN_NODE_BYTES = 2 ** 30;

/** What a plain quicklist node holds: one item's bytes and nothing else. It reads like a listpack of one. */
export class PlainItem extends Block {
  readonly count = 1;

  get end(): Position {
    return this.size;
  }

  first(): Position {
    return 0;
  }

  seek(): Position {
    return 0;
  }

  next(): null {
    return null;
  }

  previous(): null {
    return null;
  }

  get(): Bytes {
    return fromArray(this.data);
  }

  find(wanted: Bytes): Position | null {
    return this.holds(0, wanted) ? 0 : null;
  }

  holds(_at: Position, item: Item): boolean {
    const text = String(item);
    return text.length === this.size && text === this.get();
  }
}
