/** What `SRANDMEMBER`, `HRANDFIELD` and `ZRANDMEMBER` share. */
import type { Bytes } from '../data/bytes';
import { INT64_MAX } from '../data/integer';
import type { Call } from '../server/call';
import { MAX_PICKS, beyondLimit } from '../server/limits';
import { error, inRange, int64, keyword, refuseIf } from './arguments';

export interface Population<T> {
  length: number;
  all(): T[];
  random(): T;
  name(element: T): Bytes;
}

/** Asking for more than a third would draw the same elements again and again. */
const DISCARD_SHARE = 3;

/** `count` distinct elements or, if it is negative, that many with repeats. */
export function pick<T>({ server }: Call, population: Population<T>, count: number): T[] {
  if (count < -MAX_PICKS) throw beyondLimit(`${MAX_PICKS} random picks`);
  if (count < 0) return Array.from({ length: -count }, () => population.random());
  if (count >= population.length) return population.all();

  if (count * DISCARD_SHARE > population.length) {
    const kept = population.all();
    while (kept.length > count) {
      kept[server.machine.random.sampling.below(kept.length)] = kept.at(-1)!;
      kept.pop();
    }
    return kept;
  }
  const drawn = new Map<Bytes, T>();
  while (drawn.size < count) {
    const element = population.random();
    drawn.set(population.name(element), element);
  }
  return [...drawn.values()];
}

export function pickCount(text: Bytes): number {
  return inRange(text, -INT64_MAX, INT64_MAX);
}

/** `count [WITHVALUES]` or `count [WITHSCORES]`. */
export function pickArguments(args: readonly Bytes[], flag: string): { count: number; withValues: boolean } {
  const count = pickCount(args[2]!);
  refuseIf(args.length > 4);
  if (args[3] === undefined) return { count, withValues: false };
  keyword(args[3], flag);
  const exact = int64(args[2]!);
  if (exact > INT64_MAX / 2n || exact < -INT64_MAX / 2n) throw error('value is out of range');
  return { count, withValues: true };
}
