import type { Random } from '../machine/random';

export const ID_LENGTH = 40;
const NO_ID = '0'.repeat(ID_LENGTH);

export function randomId(random: Random): string {
  return Array.from({ length: ID_LENGTH }, () => random.below(16).toString(16)).join('');
}

/**
 * An ID names one sequence of writes, and an offset counts its bytes. Two servers that agree on both hold the same
 * data. A promoted replica starts a new sequence, and remembers the old one for its siblings' sake.
 */
export class History {
  id: string;
  offset = 0;
  /** `upTo` is the first byte that the two do not share. */
  previous: { readonly id: string; readonly upTo: number } | null = null;

  constructor(private readonly random: Random) {
    this.id = randomId(random);
  }

  get previousId(): string {
    return this.previous?.id ?? NO_ID;
  }

  /** For when writes have gone uncounted, so that nobody may claim to share the past. */
  startAfresh(id = randomId(this.random)): void {
    this.id = id;
    this.previous = null;
  }

  /** `shiftReplicationId` */
  branch(id = randomId(this.random)): void {
    this.previous = { id: this.id, upTo: this.offset + 1 };
    this.id = id;
  }
}
