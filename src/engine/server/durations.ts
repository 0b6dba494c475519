const LONGEST_NANOS = 1e9;
const SIGNIFICANT_BITS = 8;

/** How many low bits of so many nanoseconds are not kept. */
const lostBits = (nanos: number): number => Math.max(0, 32 - SIGNIFICANT_BITS - Math.clz32(nanos));

/** The greatest duration that counts as the same as this one. */
export const topOfBucket = (nanos: number): number => nanos | ((1 << lostBits(nanos)) - 1);

/** How long one command's calls took, to two significant digits, as Redis's HdrHistogram keeps it. */
export class Durations {
  /** By the least nanoseconds of each bucket. */
  readonly counts = new Map<number, number>();

  /** Redis times a command in whole microseconds. */
  add(exactNanos: number): void {
    const nanos = Math.min(Math.round(exactNanos / 1000) * 1000, LONGEST_NANOS) || 1;
    const bucket = nanos & (-1 << lostBits(nanos));
    this.counts.set(bucket, (this.counts.get(bucket) ?? 0) + 1);
  }
}
