import { keySlot, SLOTS } from '../../engine/cluster/key-slot';
import type { Bytes } from '../../engine/data/bytes';
import type { Database } from '../../engine/server/database';

/** With more keys than this to look up again, it is as quick to start afresh. */
const MAX_DOUBTFUL = 10_000;

/** The keys of the acknowledged writes. */
export interface Promises {
  inOrder: readonly Bytes[];
  has(key: Bytes): boolean;
}

/** Which of the promised keys one database holds. It looks again only at those that have come or gone. */
export class Audit {
  readonly held = new Set<Bytes>();
  /** Counted only in a cluster. */
  readonly bySlot: Uint32Array | null;
  /** How many keys it has held and then lost. */
  removals = 0;
  private checked = 0;
  /** Null if all are. */
  private doubtful: Bytes[] | null = [];

  constructor(
    readonly db: Database,
    private readonly promises: Promises,
    clustered: boolean,
  ) {
    this.bySlot = clustered ? new Uint32Array(SLOTS) : null;
    db.onPresence = (key) => {
      if (key === null || this.doubtful?.length === MAX_DOUBTFUL) this.doubtful = null;
      else if (promises.has(key)) this.doubtful?.push(key);
    };
  }

  update(): void {
    const { inOrder } = this.promises;
    if (!this.doubtful) this.checked = 0;
    for (const key of this.doubtful ?? []) this.check(key);
    while (this.checked < inOrder.length) this.check(inOrder[this.checked++]!);
    this.doubtful = [];
  }

  private check(key: Bytes): void {
    const present = this.db.keys.peek(key) !== null;
    if (present === this.held.has(key)) return;
    if (present) this.held.add(key);
    else this.removals += Number(this.held.delete(key));
    if (this.bySlot) this.bySlot[keySlot(key)]! += present ? 1 : -1;
  }
}
