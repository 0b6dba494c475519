import type { Bytes } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import type { Relocate } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import { type PackedSequence, type Position, createPacked } from '../../structures/packed';
import { tellWalk } from '../../structures/walk';
import type { Store } from '../../values/collection';

/** A small set that is not all integers: its members in a listpack, in the order in which they came. */
export class PackedSet implements Store {
  readonly encoding = 'listpack';

  constructor(
    private readonly machine: Machine,
    readonly packed: PackedSequence = createPacked(machine),
  ) {}

  get length(): number {
    return this.packed.count;
  }

  has(member: Bytes): boolean {
    return this.packed.find(member, 1) !== null;
  }

  /** Of a member that is absent. */
  append(member: Bytes): Bytes {
    this.packed.insert(this.packed.end, member);
    return member;
  }

  delete(member: Bytes): boolean {
    const at = this.packed.find(member, 1);
    if (at !== null) this.packed.remove(at, 1);
    return at !== null;
  }

  members(): Bytes[] {
    const { packed } = this;
    const { cpu, trace } = this.machine;
    const stops: Position[] = [];
    for (let at = packed.first(); at !== null; at = packed.next(at)) stops.push(at);
    cpu.charge(stops.length * COST.packedEntry);
    if (trace)
      tellWalk(stops, (offset, taken) =>
        trace.step(packed, 'walk.item', { index: taken - 1, start: stops[0]!, offset, taken }),
      );
    return stops.map((at) => packed.get(at));
  }

  random(): Bytes {
    return this.packed.get(this.packed.seek(this.machine.random.sampling.below(this.length))!);
  }

  copy(): PackedSet {
    return new PackedSet(this.machine, createPacked(this.machine, this.packed.snapshot()));
  }

  usage(): number {
    return this.packed.usage;
  }

  relocate(visit: Relocate): void {
    this.packed.relocate(visit);
  }
}
