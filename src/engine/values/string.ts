/**
 * Strings have three encodings. An `int` lives in the object's pointer field. An `embstr` shares one block
 * with its object, and so cannot grow. A `raw` string is an object that points to an SDS of its own.
 */
import { type Bytes, bytes, detach } from '../data/bytes';
import { type Int64, parseInt64 } from '../data/integer';
import type { Address, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { Sds, sdsSize } from '../structures/sds';
import { OBJECT_BYTES, Value } from './value';

/** The object, a 3-byte SDS header and the terminator. */
export const EMBSTR_OVERHEAD = OBJECT_BYTES + 3 + 1;
/** As much as fits in a 64-byte allocation. */
export const EMBSTR_LIMIT = 64 - EMBSTR_OVERHEAD;
const SHARED_INTEGERS = 10_000;

/** What `createStringObject` asks for. */
export function allocationsOf(length: number): number[] {
  return length <= EMBSTR_LIMIT ? [EMBSTR_OVERHEAD + length] : [OBJECT_BYTES, sdsSize(length)];
}

export abstract class StringValue extends Value {
  get type(): 'string' {
    return 'string';
  }

  get length(): number {
    return this.text.length;
  }

  abstract readonly text: Bytes;
  abstract copy(machine: Machine): StringValue;

  slice(start: number, end: number): Bytes {
    return bytes(this.text.slice(start, end));
  }
}

export class IntValue extends StringValue {
  constructor(
    address: Address,
    public value: Int64,
  ) {
    super(address);
  }

  get encoding(): 'int' {
    return 'int';
  }

  get text(): Bytes {
    return bytes(String(this.value));
  }

  usage(): number {
    return OBJECT_BYTES;
  }

  copy(machine: Machine): IntValue {
    return new IntValue(machine.heap.allocate(OBJECT_BYTES), this.value);
  }
}

/** Belongs to the server, so no key frees it. */
export class SharedInteger extends IntValue {
  override relocate(): void {}
}

export class EmbstrValue extends StringValue {
  readonly text: Bytes;

  constructor(heap: Heap, text: Bytes) {
    super(heap.allocate(EMBSTR_OVERHEAD + text.length));
    this.text = detach(text);
  }

  get encoding(): 'embstr' {
    return 'embstr';
  }

  /** Counting bytes in use, Redis allows only two for the header and the terminator. */
  usage(heap: Heap): number {
    return heap.usageOf(this.address, OBJECT_BYTES + this.text.length + 2);
  }

  copy(machine: Machine): EmbstrValue {
    return new EmbstrValue(machine.heap, this.text);
  }
}

export class RawValue extends StringValue {
  readonly sds: Sds;

  constructor(machine: Machine, text: Bytes) {
    super(machine.heap.allocate(OBJECT_BYTES));
    this.sds = new Sds(machine, text);
  }

  get encoding(): 'raw' {
    return 'raw';
  }

  override get length(): number {
    return this.sds.length;
  }

  get text(): Bytes {
    return this.sds.text;
  }

  override slice(start: number, end: number): Bytes {
    return this.sds.slice(start, end);
  }

  usage(heap: Heap): number {
    return OBJECT_BYTES + heap.sizeAt(this.sds.address);
  }

  copy(machine: Machine): RawValue {
    return new RawValue(machine, this.text);
  }

  override relocate(visit: Relocate): void {
    super.relocate(visit);
    this.sds.relocate(visit);
  }
}

export function inSharedRange(value: Int64): value is number {
  return value >= 0 && value < SHARED_INTEGERS;
}

/** Makes a server's strings, and keeps the objects for 0 to 9999 that all of its keys share. */
export class Strings {
  private readonly shared: SharedInteger[] = [];
  private readonly sharedAt: Address;

  /** A key that shares its object shares its LRU field too, so eviction can forbid it. `lru` is that field at start-up. */
  constructor(
    private readonly machine: Machine,
    private readonly mayShare: () => boolean,
    private readonly lru: number,
  ) {
    this.sharedAt = machine.heap.allocate(SHARED_INTEGERS * OBJECT_BYTES);
  }

  /** `tryObjectEncoding`: the smallest encoding that holds the text. */
  encode(text: Bytes): StringValue {
    const integer = parseInt64(text);
    if (integer !== null) return this.integer(integer);
    const value = this.plain(text);
    if (value instanceof RawValue && text.length >= this.machine.profile.traits.trimsStringsFrom)
      value.sds.trim();
    return value;
  }

  /** `createStringObject`, which does not look for a number. */
  plain(text: Bytes): StringValue {
    return text.length <= this.machine.profile.traits.embstrLimit
      ? new EmbstrValue(this.machine.heap, text)
      : new RawValue(this.machine, text);
  }

  integer(value: Int64): IntValue {
    if (!inSharedRange(value) || !this.machine.profile.traits.sharesIntegers || !this.mayShare())
      return new IntValue(this.machine.heap.allocate(OBJECT_BYTES), value);
    let shared = this.shared[value];
    if (!shared) {
      shared = this.shared[value] = new SharedInteger(this.sharedAt + value * OBJECT_BYTES, value);
      shared.lru = this.lru;
    }
    return shared;
  }
}
