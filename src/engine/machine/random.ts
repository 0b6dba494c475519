/**
 * One stream of chance (sfc32). It uses 32-bit integer arithmetic alone, so every browser draws alike.
 * Saved runs replay through it: changing the generator or the seeding changes what they show.
 */
export class Random {
  private a: number;
  private b = 0x811c9dc5;
  private c: number;
  private counter = 1;

  /** Streams of one seed with different names are independent. */
  constructor(seed: number, name: string) {
    for (let i = 0; i < name.length; i++) this.b = Math.imul(this.b ^ name.charCodeAt(i), 0x01000193);
    this.a = seed | 0;
    this.c = (seed / 2 ** 32) | 0;
    // Similar seeds give similar first draws.
    for (let i = 0; i < 15; i++) this.uint32();
  }

  uint32(): number {
    const sum = (this.a + this.b + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + sum) | 0;
    return sum >>> 0;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }
}
