/**
 * A large hash whose table points straight at one block for each field. A short value is in that block too.
 *
 *     [deadline] field value        up to 128 bytes
 *     [deadline] →value field       otherwise
 */
import { type Bytes, detach } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import type { Address, Heap, Relocate } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import type { Entry, KeyTable, Ownership } from '../../structures/key-table';
import { sdsSize } from '../../structures/sds';
import { dictUsage } from '../../values/collection';
import { type Field, type FieldValue, HashTable } from '../../values/hash';
import { POINTER_BYTES, countedSize, inlineSize, sds8Size } from './sizes';

const MOST_EMBEDDED = 128;

export class FieldEntry implements FieldValue {
  address: Address = 0;
  /** 0 while the value is embedded. */
  valueAddress: Address = 0;
  /** Of its own block, as far as the server knows: Valkey asks the allocator, and Redis only has what it asked for. */
  room = 0;
  /** What `MEMORY USAGE` counts of it. */
  usage = 0;
  /** Its block has room for a deadline. */
  timed = false;

  constructor(
    readonly field: Bytes,
    public text: Bytes,
    /** Unix milliseconds. */
    public deadline: Int64 | null,
  ) {}

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    if (this.valueAddress !== 0) this.valueAddress = visit(this.valueAddress);
  }
}

const OWNS_ENTRIES: Ownership<FieldValue> = { use: 'hash', keys: false, value: (entry) => entry };

export class EmbeddedHashTable extends HashTable {
  declare readonly dict: KeyTable<FieldEntry>;
  /** The sum of its entries' `usage`. */
  entryUsage = 0;

  constructor(machine: Machine, expected: number) {
    super(machine, expected, OWNS_ENTRIES);
  }

  override set(field: Bytes, value: Bytes): boolean {
    const key = detach(field);
    const fresh = new FieldEntry(key, value, null);
    // The block must exist before a step can show it.
    if (!this.dict.peek(key)) this.house(key, fresh, value, null);
    const entry = this.dict.addIfAbsent(key, fresh);
    if (entry) this.write(entry, value, null);
    return !entry;
  }

  override add([field, value]: Field, deadline: Int64 | null = null): Bytes {
    const entry = new FieldEntry(detach(field), value, deadline);
    this.house(field, entry, value, deadline);
    return this.dict.add(entry.field, entry).key;
  }

  override delete(field: Bytes): boolean {
    this.entryUsage -= this.dict.peek(field)?.value.usage ?? 0;
    return super.delete(field);
  }

  write(entry: Entry<FieldEntry>, value: Bytes, deadline: Int64 | null): void {
    const { address } = entry.value;
    this.house(entry.key, entry.value, value, deadline);
    if (entry.value.address !== address) this.dict.setValue(entry, entry.value);
  }

  setDeadline(entry: Entry<FieldEntry>, deadline: Int64 | null): void {
    const held = entry.value;
    if (deadline === null || !held.timed) return this.write(entry, held.text, deadline);
    held.deadline = deadline;
    this.machine.heap.touch(held.address);
  }

  override usage(_heap: Heap, samples: number): number {
    const { dict } = this;
    return this.machine.profile.traits.samplesUsage
      ? dictUsage(dict, samples, (entry) => entry.value.usage)
      : dict.shellBytes + dict.size * dict.entryBytes + this.entryUsage;
  }

  /** Gives the entry blocks that suit its new contents. It keeps one that they still fill to three quarters. */
  private house(field: Bytes, entry: FieldEntry, value: Bytes, deadline: Int64 | null): void {
    const { heap, profile } = this.machine;
    const timed = deadline === null ? 0 : profile.traits.sizes.fieldDeadline;
    // The shortest header has no spare bits to say what comes before it.
    const flagged = Math.max(inlineSize(field.length), sds8Size(field.length));
    const front = timed + (timed ? flagged : inlineSize(field.length));
    const embedded = front + sds8Size(value.length) <= MOST_EMBEDDED;
    const size = embedded ? front + sds8Size(value.length) : timed + POINTER_BYTES + flagged;

    const old = entry.address;
    const { samplesUsage: seesRounding } = profile.traits;
    // Valkey weighs the whole block, and Redis the value's part of it.
    const fixed = seesRounding ? 0 : front;
    const sameForm = embedded === (entry.valueAddress === 0) && timed > 0 === entry.timed;
    if (
      sameForm &&
      size <= entry.room &&
      (!embedded || size - fixed >= Math.floor(((entry.room - fixed) * 3) / 4))
    ) {
      heap.touch(old, size);
    } else {
      entry.address = heap.allocate(size);
      entry.room = seesRounding ? heap.classOf(size) : size;
      if (old !== 0) heap.free(old);
    }
    if (embedded || value !== entry.text || entry.valueAddress === 0) {
      if (entry.valueAddress !== 0) heap.free(entry.valueAddress);
      entry.valueAddress = embedded ? 0 : heap.allocate(sdsSize(value.length));
    }
    entry.text = detach(value);
    entry.deadline = deadline;
    entry.timed = timed > 0;

    const usage = entry.room + (embedded ? 0 : countedSize(this.machine, value.length));
    this.entryUsage += usage - entry.usage;
    entry.usage = usage;
  }
}
