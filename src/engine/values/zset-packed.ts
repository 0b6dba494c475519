/** A small sorted set (`zzl…` in `t_zset.c`): members and scores in turn, kept in order by where they are inserted. */
import { type Bytes, bytes } from '../data/bytes';
import { parseRangeDouble } from '../data/double';
import type { Machine } from '../machine/machine';
import { isWhole, printDouble } from '../releases/doubles';
import { type Position, createPacked } from '../structures/packed';
import { type Range, type Scored, overlaps } from '../structures/range';
import { PackedPairs } from './packed-pairs';
import type { Slice, SortedStore } from './zset-store';

/** A whole score within ±2^62 is stored as an integer, which loses the sign of -0. */
function scoreText(machine: Machine, score: number): Bytes {
  if (!machine.profile.traits.packsIntegerScores || !isWhole(score)) return printDouble(machine, score);
  return bytes(String(Number.isSafeInteger(score) ? score : BigInt(score)));
}

export class PackedSorted extends PackedPairs implements SortedStore {
  score(member: Bytes): number | null {
    const at = this.packed.find(member, 2);
    return at === null ? null : this.scoreAt(at);
  }

  update(member: Bytes, choose: (score: number) => number | null): boolean {
    const at = this.packed.find(member, 2);
    if (at === null) return false;
    const score = choose(this.scoreAt(at));
    if (score !== null) {
      this.packed.remove(at, 2);
      this.insert(member, score);
    }
    return true;
  }

  /** `zzlInsert` */
  insert(member: Bytes, score: number): void {
    const { packed } = this;
    let at = packed.first();
    let passed = 0;
    for (; at !== null; at = this.nextPair(at), passed++) {
      const other = this.scoreAt(at);
      if (other > score || (other === score && packed.get(at) > member)) break;
    }
    const offset = at ?? packed.end;
    this.machine.trace?.step(packed, 'listpack.place', { offset, member, score, passed });
    packed.insert(packed.insert(offset, member), scoreText(this.machine, score));
  }

  /** For elements that come in order. */
  append({ member, score }: Scored): void {
    this.packed.insert(this.packed.insert(this.packed.end, member), scoreText(this.machine, score));
  }

  rank(member: Bytes): number | null {
    const found = this.packed.find(member, 2);
    if (found === null) return null;
    let rank = 0;
    for (let at = this.packed.first()!; at < found; at = this.nextPair(at)!) rank++;
    return rank;
  }

  byRank(start: number, count: number, reverse: boolean): Scored[] {
    const stops: Position[] = [];
    let at = this.packed.seek(reverse ? -2 - 2 * start : 2 * start);
    for (; at !== null && stops.length < count; at = this.neighbour(at, reverse)) stops.push(at);
    return this.walked(stops, reverse).map((stop) => this.elementAt(stop));
  }

  inRange(range: Range, { reverse, offset, count }: Slice): Scored[] {
    const elements: Scored[] = [];
    const stops: Position[] = [];
    let at = this.edgeOf(range, reverse);
    for (; at !== null && offset !== 0; offset--) at = this.neighbour(at, reverse);
    for (; at !== null && elements.length !== count; at = this.neighbour(at, reverse)) {
      const element = this.elementAt(at);
      if (!(reverse ? range.reachesMin(element) : range.withinMax(element))) break;
      elements.push(element);
      stops.push(at);
    }
    this.walked(stops, reverse);
    return elements;
  }

  countIn(range: Range): number {
    return this.inRange(range, { reverse: false, offset: 0, count: -1 }).length;
  }

  deleteRanks(start: number, count: number): void {
    this.packed.remove(this.packed.seek(2 * start)!, 2 * count);
  }

  deleteRange(range: Range): void {
    const at = this.edgeOf(range, false);
    if (at !== null) this.packed.remove(at, 2 * this.countIn(range));
  }

  elements(): Scored[] {
    return this.pairs((at) => this.elementAt(at));
  }

  random(): Scored {
    return this.elementAt(this.randomPair());
  }

  copy(): PackedSorted {
    return new PackedSorted(this.machine, createPacked(this.machine, this.packed.snapshot()));
  }

  /** `zzlFirstInRange`, or in reverse `zzlLastInRange`. */
  private edgeOf(range: Range, reverse: boolean): Position | null {
    const first = this.packed.first();
    const last = this.packed.seek(-2);
    if (first === null || last === null || !overlaps(range, this.elementAt(first), this.elementAt(last)))
      return null;
    for (let at: Position | null = reverse ? last : first; at !== null; at = this.neighbour(at, reverse)) {
      const element = this.elementAt(at);
      const [entered, inside] = reverse
        ? [range.withinMax(element), range.reachesMin(element)]
        : [range.reachesMin(element), range.withinMax(element)];
      if (entered) return inside ? at : null;
    }
    return null;
  }

  private neighbour(at: Position, reverse: boolean): Position | null {
    return reverse ? this.previousPair(at) : this.nextPair(at);
  }

  private scoreAt(at: Position): number {
    const item = this.packed.item(this.packed.next(at)!);
    return typeof item === 'string' ? parseRangeDouble(item)! : Number(item);
  }

  private elementAt(at: Position): Scored {
    return { member: this.packed.get(at), score: this.scoreAt(at) };
  }
}
