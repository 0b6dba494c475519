import { Random } from '../../engine/machine/random';

/** One of a lab's streams of chance. */
export class Dice extends Random {
  chance(percent: number): boolean {
    return this.fraction() * 100 < percent;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }
}
