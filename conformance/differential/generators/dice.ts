/** Seeded choices. The generators do not borrow the engine's random numbers, which are under test. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = seed;
  }

  /** From 0 up to but not including 1 (Mulberry32). */
  private fraction(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** A whole number, with both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)]!;
  }

  /** Makes one of the choices, each as often as its weight says. */
  weighted<T>(...choices: (readonly [weight: number, make: () => T])[]): T {
    let rest = this.fraction() * choices.reduce((sum, [weight]) => sum + weight, 0);
    return (choices.find(([weight]) => (rest -= weight) < 0) ?? choices[0]!)[1]();
  }

  times<T>(count: number, make: (index: number) => T): T[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** An optional part of a command. */
  maybe(probability: number, ...words: string[]): string[] {
    return this.chance(probability) ? words : [];
  }

  /** Parts of a command in any order. */
  shuffled(...parts: string[][]): string[] {
    return this.times(parts.length, () => parts.splice(this.between(0, parts.length - 1), 1)[0]!).flat();
  }
}
