/**
 * A database whose keys and deadlines lie inside their values' objects. Both of its tables point at that one
 * block, so a lookup finds the deadline with the value, and searches the expires table only to change it.
 */
import { type Bytes, detach } from '../../data/bytes';
import { label } from '../../data/display';
import type { Int64 } from '../../data/integer';
import type { Housing } from '../../inspect/frames';
import { Database } from '../../server/database';
import type { Entry } from '../../structures/key-table';
import { sdsSize } from '../../structures/sds';
import { EmbstrValue, RawValue } from '../../values/string';
import type { AnyValue } from '../../values/types';
import { POINTER_BYTES, inlineSize, sds8Size } from './sizes';

const HEADER_BYTES = 8;
const DEADLINE_BYTES = 8;
/** So long a key would be dear to copy later, and gets a field for a deadline from the start. */
const LONG_KEY = 128;

/** Where the two servers part. */
export interface ObjectRules {
  /** The deadline lies before the header. Otherwise it follows the pointer. */
  readonly deadlineFirst: boolean;
  /** An `embstr` has a pointer to its own text. Otherwise it has none, and only leaves room for one. */
  readonly keepsPointer: boolean;
  /** Eight bytes that the allocator has added become a field for a deadline. */
  readonly usesSpare: boolean;
  /** A value that replaces another is made with the old deadline, even if that is about to be removed. */
  readonly copiesDeadline: boolean;
  longestEmbstr(keyLength: number, hasDeadline: boolean): number;
  /** Whether a new value can take over the old one's object, if neither is an `embstr`. */
  takesOver(value: AnyValue): boolean;
}

export abstract class KeyedDatabase extends Database {
  protected abstract readonly rules: ObjectRules;
  /** The values that one command has put in the place of others. Its arguments still hold them. */
  private held = { command: -1, values: new WeakSet<AnyValue>() };

  override place(key: Bytes, value: AnyValue, hasDeadline: boolean): AnyValue {
    // Valkey adds every key first, and its deadline afterwards.
    return super.place(
      detach(key),
      this.house(key, value, hasDeadline && this.rules.deadlineFirst),
      hasDeadline,
    );
  }

  override deadline(key: Bytes): Int64 | null {
    return this.expires.size > 0 ? (this.expires.peek(key)?.value ?? null) : null;
  }

  override stringBytes(keyLength: number, length: number, hasDeadline: boolean): number {
    const { heap } = this.host.machine;
    if (length <= this.rules.longestEmbstr(keyLength, hasDeadline))
      return heap.classOf(this.sizeOf(keyLength, length, hasDeadline));
    return heap.classOf(this.sizeOf(keyLength, null, hasDeadline)) + heap.classOf(sdsSize(length));
  }

  override housingOf({ key, value }: Entry<AnyValue>): Housing {
    const { deadlineFirst, keepsPointer } = this.rules;
    const length = embeddedLength(value);
    const room = Boolean(value.hasDeadlineField);
    const deadline = room ? DEADLINE_BYTES : 0;
    const sizes = [
      ['deadline', deadlineFirst ? deadline : 0],
      ['header', HEADER_BYTES],
      ['pointer', length === null || keepsPointer ? POINTER_BYTES : 0],
      ['deadline', deadlineFirst ? 0 : deadline],
      ['key', 1 + inlineSize(key.length)],
      ['text', length === null ? 0 : sds8Size(length)],
    ] as const;
    return {
      key: label(key),
      fields: sizes.flatMap(([role, size]) => (size > 0 ? { role, size } : [])),
      size: this.sizeOf(key.length, length, room),
      longest: this.rules.longestEmbstr(key.length, this.deadline(key) !== null),
    };
  }

  protected override replace(entry: Entry<AnyValue>, value: AnyValue, keepDeadline: boolean): void {
    const { key, value: old } = entry;
    const command = this.host.stats.count.commands;
    if (this.held.command !== command) this.held = { command, values: new WeakSet() };
    const shared = this.held.values.add(value).has(old);
    if (
      shared ||
      old instanceof EmbstrValue ||
      value instanceof EmbstrValue ||
      !this.rules.takesOver(value)
    ) {
      const timed = this.deadline(key) !== null && (keepDeadline || this.rules.copiesDeadline);
      return this.repoint(entry, this.house(key, value, timed));
    }
    // The old object stays where it is, and the two exchange their contents.
    [old.address, value.address] = [value.address, old.address];
    if (old.hasDeadlineField) value.hasDeadlineField = true;
    entry.value = value;
    this.host.machine.heap.touch(value.address);
  }

  protected override recordDeadline(owner: Entry<AnyValue>, deadline: Int64): void {
    const { heap, trace } = this.host.machine;
    const { key, value: old } = owner;
    if (!old.hasDeadlineField) {
      const from = heap.sizeAt(old.address);
      const value = this.house(key, old, true);
      this.repoint(owner, value);
      trace?.step(value, 'object.grow', { key, from, to: heap.sizeAt(value.address), split: value !== old });
    }
    heap.touch(owner.value.address);
    const existing = this.expires.peek(key, owner.hash);
    if (existing) existing.value = deadline;
    else this.expires.addIfAbsent(key, deadline);
  }

  /** The field stays in the object. */
  protected override dropDeadline(key: Bytes): boolean {
    if (this.deadline(key) === null) return false;
    this.host.machine.heap.touch(this.keys.peek(key)!.value.address);
    return super.dropDeadline(key);
  }

  /** These servers keep hold of the place that the first search found. */
  protected override lookAgain(): void {}

  private repoint(entry: Entry<AnyValue>, value: AnyValue): void {
    this.keys.setValue(entry, value);
    const timed = this.expires.size > 0 && this.expires.peek(entry.key, entry.hash);
    if (timed) this.expires.setValue(timed, timed.value);
  }

  /** Moves a value to a new object that has the key in it. An `embstr` that no longer fits becomes raw. */
  private house(key: Bytes, given: AnyValue, hasDeadline: boolean): AnyValue {
    const { machine } = this.host;
    const { heap } = machine;
    let value = given;
    if (given instanceof EmbstrValue && given.length > this.rules.longestEmbstr(key.length, hasDeadline)) {
      value = new RawValue(machine, given.text);
      value.lru = given.lru;
      heap.release(given);
    }
    const length = embeddedLength(value);
    const bare = this.sizeOf(key.length, length, false);
    const room =
      hasDeadline ||
      key.length >= LONG_KEY ||
      (this.rules.usesSpare && heap.classOf(bare) >= bare + DEADLINE_BYTES);
    if (room || value.hasDeadlineField) value.hasDeadlineField = room;
    const old = value.address;
    value.address = heap.allocate(this.sizeOf(key.length, length, room));
    heap.free(old);
    return value;
  }

  /** The key's string comes after one byte that says how long its header is. */
  private sizeOf(keyLength: number, embedded: number | null, room: boolean): number {
    const fixed = HEADER_BYTES + (room ? DEADLINE_BYTES : 0) + 1 + inlineSize(keyLength);
    if (embedded === null) return fixed + POINTER_BYTES;
    const text = sds8Size(embedded);
    return fixed + (this.rules.keepsPointer ? POINTER_BYTES + text : Math.max(POINTER_BYTES, text));
  }
}

function embeddedLength(value: AnyValue): number | null {
  return value instanceof EmbstrValue ? value.length : null;
}
