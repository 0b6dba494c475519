/** A hash (`t_hash.c`): a listpack of fields and values in turn while it is small, and then a dict. */
import type { Bytes } from '../data/bytes';
import type { Address, Allocated, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Conversion } from './encoding';
import { createTable } from '../structures/dict';
import type { KeyTable, Ownership } from '../structures/key-table';
import { createPacked } from '../structures/packed';
import { FixedSds } from '../structures/sds';
import { Collection, dictUsage } from './collection';
import { PackedPairs } from './packed-pairs';
import type { ValueContext } from './value';

export type Field = readonly [field: Bytes, value: Bytes];

export class PackedHash extends PackedPairs {
  get(field: Bytes): Bytes | null {
    const at = this.valueOfName(field);
    return at === null ? null : this.packed.get(at);
  }

  set(field: Bytes, value: Bytes, _keepDeadline?: boolean): boolean {
    const { packed } = this;
    const at = this.valueOfName(field);
    if (at !== null) packed.replace(at, value);
    else packed.insert(packed.insert(packed.end, field), value);
    return at === null;
  }

  fields(): Field[] {
    return this.pairs((at) => this.fieldAt(at));
  }

  random(): Field {
    return this.fieldAt(this.randomPair());
  }

  copy(): PackedHash {
    return new PackedHash(this.machine, createPacked(this.machine, this.packed.snapshot()));
  }

  intoTable(hash: HashValue, why: Conversion): HashTable {
    const table = createHashTable(this.machine, this.length);
    hash.convert(
      why,
      table,
      () => this.fields(),
      (field) => table.add(field),
    );
    return table;
  }

  private fieldAt(at: number): Field {
    return [this.packed.get(at), this.packed.get(this.packed.next(at)!)];
  }
}

/** What a hash table has for a field. */
export interface FieldValue extends Allocated {
  readonly text: Bytes;
  readonly address: Address;
}

export function createHashTable(machine: Machine, expected: number): HashTable {
  return machine.profile.parts.hashTable?.(machine, expected) ?? new HashTable(machine, expected);
}

const OWNS_FIELDS: Ownership<FieldValue> = { use: 'hash', keys: true, value: (value) => value };

export class HashTable {
  readonly encoding = 'hashtable';
  readonly dict: KeyTable<FieldValue>;

  constructor(
    protected readonly machine: Machine,
    expected: number,
    owns = OWNS_FIELDS,
  ) {
    this.dict = createTable(machine, owns);
    this.dict.resize(expected);
  }

  get length(): number {
    return this.dict.size;
  }

  /** False for a field that has expired. */
  shows(_value: FieldValue): boolean {
    return true;
  }

  get(field: Bytes): Bytes | null {
    return this.dict.find(field)?.value.text ?? null;
  }

  /** A new field costs a find and an add, so it moves two buckets of a rehash. */
  set(field: Bytes, value: Bytes, _keepDeadline?: boolean): boolean {
    if (this.machine.profile.traits.setsFieldInOneSearch) return this.setAtOnce(field, value);
    const entry = this.dict.find(field);
    if (!entry) {
      this.add([field, value]);
      return true;
    }
    this.machine.heap.release(entry.value);
    this.dict.setValue(entry, new FixedSds(this.machine.heap, value));
    return false;
  }

  add([field, value]: Field): Bytes {
    return this.dict.add(field, new FixedSds(this.machine.heap, value)).key;
  }

  delete(field: Bytes): boolean {
    const entry = this.dict.delete(field);
    if (!entry) return false;
    this.machine.heap.release(entry.value);
    this.dict.refit();
    return true;
  }

  fields(): Field[] {
    return this.dict.entries().map(({ key, value }) => [key, value.text]);
  }

  random(): Field {
    const { key, value } = this.dict.random();
    return [key, value.text];
  }

  copy(): HashTable {
    const copy = createHashTable(this.machine, this.length);
    for (const field of this.fields()) copy.add(field);
    return copy;
  }

  usage(heap: Heap, samples: number): number {
    return dictUsage(
      this.dict,
      samples,
      (entry) => heap.sizeAt(entry.keyAddress) + heap.sizeAt(entry.value.address),
    );
  }

  relocate(visit: Relocate): void {
    this.dict.relocate(visit);
  }

  /** All but the fields. */
  relocateShell(visit: Relocate): void {
    this.dict.relocateShell(visit);
  }

  private setAtOnce(field: Bytes, value: Bytes): boolean {
    const sds = new FixedSds(this.machine.heap, value);
    const entry = this.dict.addIfAbsent(field, sds);
    if (!entry) return true;
    this.machine.heap.release(entry.value);
    this.dict.setValue(entry, sds);
    return false;
  }
}

export class HashValue extends Collection<PackedHash | HashTable> {
  static create(context: ValueContext): HashValue {
    return new HashValue(context, new PackedHash(context.machine, createPacked(context.machine)));
  }

  get type(): 'hash' {
    return 'hash';
  }

  /** Ahead of a write of `count` fields. */
  expect(count: number): void {
    if (this.store instanceof PackedHash)
      this.convertIf(this.batchExceeds('hash-max-listpack-entries', count))?.dict.resize(count);
  }

  /** `hashTypeTryConversion`: converts ahead of a write if any of its texts is too long for a listpack. */
  prepareFor(texts: readonly Bytes[], from = 0): void {
    for (let i = from; i < texts.length && this.store instanceof PackedHash; i++) {
      this.convertIf(this.exceeds('hash-max-listpack-value', texts[i]!.length));
    }
  }

  /** Returns whether the field is new. The count is checked afterwards, so the listpack briefly holds one too many. */
  set(field: Bytes, value: Bytes, keepDeadline = false): boolean {
    if (this.context.machine.profile.traits.checksEveryField) this.prepareFor([field, value]);
    const added = this.store.set(field, value, keepDeadline);
    if (this.store instanceof PackedHash)
      this.convertIf(this.exceeds('hash-max-listpack-entries', this.length));
    return added;
  }

  copy(): HashValue {
    return new HashValue(this.context, this.store.copy());
  }

  private convertIf(why: Conversion | null): HashTable | null {
    return why && (this.store as PackedHash).intoTable(this, why);
  }
}
