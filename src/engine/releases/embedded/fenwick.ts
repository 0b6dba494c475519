/** A Fenwick tree of counts: it changes one, and finds where the n-th thing lies, each in a logarithm's steps. */
export class Fenwick {
  /** Number `i` is the sum of as many counts, up to `i - 1`, as its lowest bit says. */
  private readonly sums: Int32Array;

  /** `length` is a power of two. */
  constructor(private readonly length: number) {
    this.sums = new Int32Array(length + 1);
  }

  add(index: number, amount: number): void {
    for (let at = index + 1; at <= this.length; at += at & -at) this.sums[at]! += amount;
  }

  /** Of the counts up to this one, and including it. */
  sumThrough(index: number): number {
    let sum = 0;
    for (let at = index + 1; at > 0; at -= at & -at) sum += this.sums[at]!;
    return sum;
  }

  /** The index that holds the thing with this many before it. */
  find(before: number): number {
    let index = 0;
    for (let stride = this.length >> 1; stride > 0; stride >>= 1) {
      if (this.sums[index + stride]! > before) continue;
      index += stride;
      before -= this.sums[index]!;
    }
    return index;
  }
}
