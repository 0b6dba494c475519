/** A set (`t_set.c`): an intset while it is small and all integers, and otherwise a dict with no values. */
import { type Bytes, bytes } from '../data/bytes';
import { parseInt64 } from '../data/integer';
import { COST } from '../machine/cpu';
import type { Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Conversion } from '../machine/steps';
import { Dict } from '../structures/dict';
import { randomEntry } from '../structures/dict-sample';
import { Intset } from '../structures/intset';
import { tellWalk } from '../structures/walk';
import { Collection, dictUsage } from './collection';
import type { ValueContext } from './value';

export class IntegerSet {
  readonly encoding = 'intset';

  constructor(
    private readonly machine: Machine,
    readonly intset = new Intset(machine),
  ) {}

  get length(): number {
    return this.intset.count;
  }

  has(member: Bytes): boolean {
    const integer = parseInt64(member);
    return integer !== null && this.intset.has(integer);
  }

  delete(member: Bytes): boolean {
    const integer = parseInt64(member);
    return integer !== null && this.intset.remove(integer);
  }

  members(): Bytes[] {
    const { trace, cpu } = this.machine;
    cpu.charge(this.length * COST.packedEntry);
    const members = this.intset.values().map((integer) => bytes(String(integer)));
    if (trace)
      tellWalk(members, (value, progress) =>
        trace.step(this.intset, 'walk.integer', { value, position: progress.taken - 1, ...progress }),
      );
    return members;
  }

  random(): Bytes {
    return bytes(String(this.intset.get(this.machine.random.sampling.below(this.length))));
  }

  copy(): IntegerSet {
    return new IntegerSet(this.machine, new Intset(this.machine, this.intset.snapshot()));
  }

  usage(): number {
    return this.intset.allocated;
  }

  relocate(visit: Relocate): void {
    this.intset.relocate(visit);
  }
}

const OWNS_MEMBERS = { keys: true };

export class SetTable {
  readonly encoding = 'hashtable';
  readonly dict: Dict<null>;

  /** Without `expected`, the dict has no table until its first member. */
  constructor(
    private readonly machine: Machine,
    expected?: number,
  ) {
    this.dict = new Dict(machine, OWNS_MEMBERS);
    if (expected !== undefined) this.dict.resize(expected);
  }

  get length(): number {
    return this.dict.size;
  }

  has(member: Bytes): boolean {
    return this.dict.find(member) !== null;
  }

  delete(member: Bytes): boolean {
    if (!this.dict.delete(member)) return false;
    this.dict.shrinkIfSparse();
    return true;
  }

  members(): Bytes[] {
    return this.dict.entries().map((entry) => entry.key);
  }

  random(): Bytes {
    return randomEntry(this.dict).key;
  }

  copy(): SetTable {
    const copy = new SetTable(this.machine, this.length);
    for (const member of this.members()) copy.dict.add(member, null);
    return copy;
  }

  usage(heap: Heap, samples: number): number {
    return dictUsage(this.dict, samples, (entry) => heap.sizeAt(entry.keyAddress));
  }

  relocate(visit: Relocate): void {
    this.dict.relocate(visit);
  }
}

export class SetValue extends Collection<IntegerSet | SetTable> {
  /** `setTypeCreate`: empty, in the encoding that suits the member to come. With none in mind, an intset. */
  static create(context: ValueContext, first?: Bytes): SetValue {
    const integers = first === undefined || parseInt64(first) !== null;
    return new SetValue(context, integers ? new IntegerSet(context.machine) : new SetTable(context.machine));
  }

  get type(): 'set' {
    return 'set';
  }

  /** Returns whether the member is new. */
  add(member: Bytes): boolean {
    const { store } = this;
    if (store instanceof SetTable) return store.dict.addIfAbsent(member, null) === null;
    const integer = parseInt64(member);
    if (integer === null) {
      this.convertIf({ reason: 'notInteger', member });
      return this.add(member);
    }
    if (!store.intset.add(integer)) return false;
    this.convertIf(this.exceeds('set-max-intset-entries', store.length));
    return true;
  }

  copy(): SetValue {
    return new SetValue(this.context, this.store.copy());
  }

  private convertIf(why: Conversion | null): void {
    if (!why) return;
    const table = new SetTable(this.context.machine, this.length);
    this.convert(
      why,
      table,
      () => this.store.members(),
      (member) => table.dict.add(member, null).key,
    );
  }
}
