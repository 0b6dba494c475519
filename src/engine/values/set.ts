/**
 * A set (`t_set.c`): an intset while it is small and all integers, and otherwise a dict with no values.
 * From Redis 7.2 a listpack comes between the two.
 */
import { type Bytes, bytes } from '../data/bytes';
import { parseInt64 } from '../data/integer';
import { COST } from '../machine/cpu';
import type { Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Conversion } from './encoding';
import type { PackedSet } from '../releases/7.2/packed-set';
import { createTable } from '../structures/dict';
import type { KeyTable } from '../structures/key-table';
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
    if (trace) tellWalk(members, (value, taken) => trace.step(this.intset, 'walk.integer', { value, taken }));
    return members;
  }

  random(): Bytes {
    return bytes(String(this.intset.get(this.machine.random.sampling.below(this.length))));
  }

  copy(): IntegerSet {
    return new IntegerSet(this.machine, new Intset(this.machine, this.intset.snapshot()));
  }

  usage(): number {
    return this.intset.usage;
  }

  relocate(visit: Relocate): void {
    this.intset.relocate(visit);
  }
}

const OWNS_MEMBERS = { use: 'set', keys: true } as const;
const OWNS_LEAN_MEMBERS = { ...OWNS_MEMBERS, lean: true };

export class SetTable {
  readonly encoding = 'hashtable';
  readonly dict: KeyTable<null>;

  /** Without `expected`, the dict has no table until its first member. */
  constructor(
    private readonly machine: Machine,
    expected?: number,
  ) {
    this.dict = createTable(
      machine,
      machine.profile.traits.leanSetEntries ? OWNS_LEAN_MEMBERS : OWNS_MEMBERS,
    );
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
    this.dict.refit();
    return true;
  }

  members(): Bytes[] {
    return this.dict.entries().map((entry) => entry.key);
  }

  random(): Bytes {
    return this.dict.random().key;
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

export class SetValue extends Collection<IntegerSet | PackedSet | SetTable> {
  /** `setTypeCreate`: empty, in the encoding that suits `count` members from `first` on. With none in mind, an intset. */
  static create(context: ValueContext, first?: Bytes, count = 1): SetValue {
    const { machine, limits } = context;
    const { parts, traits } = machine.profile;
    const many = traits.convertsUpFront && count > limits['set-max-intset-entries'];
    if (first === undefined || (parseInt64(first) !== null && !many))
      return new SetValue(context, new IntegerSet(machine));
    if (parts.packedSet && count <= limits['set-max-listpack-entries'])
      return new SetValue(context, parts.packedSet(machine));
    return new SetValue(context, new SetTable(machine, traits.convertsUpFront ? count : undefined));
  }

  /** Empty, for members that come out of `source`. A release that has listpack sets expects text of all but an intset. */
  static createLike(context: ValueContext, source: SetValue, first?: Bytes): SetValue {
    const { packedSet } = context.machine.profile.parts;
    if (!packedSet) return SetValue.create(context, first);
    const { machine } = context;
    return new SetValue(
      context,
      source.store instanceof IntegerSet ? new IntegerSet(machine) : packedSet(machine),
    );
  }

  get type(): 'set' {
    return 'set';
  }

  /** Ahead of a write of `count` members. */
  expect(count: number): void {
    if (this.store instanceof SetTable) return;
    const setting = this.store instanceof IntegerSet ? 'set-max-intset-entries' : 'set-max-listpack-entries';
    const why = this.batchExceeds(setting, count);
    if (why) this.toTable(why, count);
  }

  /** Returns whether the member is new. */
  add(member: Bytes): boolean {
    const { store } = this;
    if (store instanceof SetTable) return store.dict.addIfAbsent(member, null) === null;
    if (!(store instanceof IntegerSet)) {
      if (store.has(member)) return false;
      const why = this.overflows(member.length);
      if (why) this.toTable(why, store.length + 1).dict.add(member, null);
      else store.append(member);
      return true;
    }
    const integer = parseInt64(member);
    if (integer === null) {
      const packed = this.leaveIntset(store, member);
      if (!packed) return this.add(member);
      packed.append(member);
      return true;
    }
    if (!store.intset.add(integer)) return false;
    const why = this.exceeds('set-max-intset-entries', store.length);
    if (why) this.toTable(why, store.length);
    return true;
  }

  copy(): SetValue {
    return new SetValue(this.context, this.store.copy());
  }

  /** Why a listpack could not take one more member of this length. */
  private overflows(length: number): Conversion | null {
    return (
      this.exceeds('set-max-listpack-entries', this.length + 1) ??
      this.exceeds('set-max-listpack-value', length)
    );
  }

  /** Returns the new store if it is a listpack. */
  private leaveIntset(store: IntegerSet, member: Bytes): PackedSet | undefined {
    const { machine } = this.context;
    const { parts, traits } = machine.profile;
    const why = { reason: 'notInteger', member } as const;
    const ends = store.length > 0 ? [store.intset.get(0), store.intset.get(store.length - 1)] : [];
    const longest = Math.max(...[member, ...ends].map((each) => String(each).length));
    if (!parts.packedSet || this.overflows(longest))
      return void this.toTable(why, store.length + Number(traits.convertsUpFront));
    const packed = parts.packedSet(machine);
    this.convert(
      why,
      packed,
      () => store.members(),
      (each) => packed.append(each),
    );
    return packed;
  }

  private toTable(why: Conversion, count: number): SetTable {
    const table = new SetTable(this.context.machine, count);
    this.convert(
      why,
      table,
      () => this.store.members(),
      (member) => table.dict.add(member, null).key,
    );
    return table;
  }
}
