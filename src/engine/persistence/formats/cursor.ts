/**
 * A place in a file, and the numbers and strings that an RDB file is made of. Every read says what the bytes
 * stand for, so the loader and the inspector share one parser: the inspector's cursor takes notes.
 */
import { type Bytes, bytes, fromArray, toArray } from '../../data/bytes';
import { type Int64, toInt64 } from '../../data/integer';
import { readInteger } from '../../data/little-endian';
import { decompress } from '../../data/lzf';
import { type Cause, FileError, type Structure, requireWithin } from './fault';
import type { Form, Role } from './spans';

const LZF = 0xc3;
const INTEGER_FORMS = ['int8', 'int16', 'int32'] as const;

export type Note = (
  start: number,
  end: number,
  role: Role,
  value: Int64 | string | null,
  form?: Form,
) => void;

/** A string's bytes, and where they lie in the file unless they had to be decoded. */
export interface Blob {
  data: Uint8Array;
  offset: number | null;
}

export class Cursor {
  /** The key whose value is being read. */
  key: Bytes | null = null;
  readonly note: Note | null = null;
  readonly view: DataView;
  /** Bytes that have been decompressed for the present record. */
  inflated = 0;
  /** Valkey wrote it, and means something else by type 22. */
  valkey = false;
  /** False for a server that has no place for a hash field's deadline. */
  readsDeadlines = true;

  constructor(
    readonly data: Uint8Array,
    public at = 0,
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  get left(): number {
    return this.data.length - this.at;
  }

  error(offset: number, cause: Cause): FileError {
    return new FileError(offset, cause, this.key);
  }

  corrupt(offset: number, structure: Structure): FileError {
    return this.error(offset, { code: 'corrupt', structure });
  }

  /** Passes `size` bytes, and returns where they start. */
  take(size: number): number {
    if (size > this.left) throw this.error(this.data.length, { code: 'truncated' });
    return (this.at += size) - size;
  }

  byte(): number {
    return this.data[this.take(1)]!;
  }

  /** Notes the bytes from `start` up to here. */
  noted<T extends Int64 | string>(start: number, role: Role, value: T, form?: Form): T {
    this.note?.(start, this.at, role, value, form);
    return value;
  }

  /** Signed and little endian. */
  integer(role: Role, width: number): Int64 {
    const start = this.take(width);
    return this.noted(start, role, readInteger(this.data, start, width));
  }

  /** `rdbLoadLen`, unsigned. Without a role it is the caller's to note. */
  number(role?: Role): Int64 {
    const start = this.at;
    const first = this.byte();
    let value: Int64;
    if (first < 0x40) value = first;
    else if (first < 0x80) value = ((first & 0x3f) << 8) | this.byte();
    else if (first === 0x80) value = this.view.getUint32(this.take(4));
    else if (first === 0x81) value = toInt64(this.view.getBigUint64(this.take(8)));
    else throw this.corrupt(start, 'length');
    if (role) this.note?.(start, this.at, role, value, lengthForm(first));
    return value;
  }

  /** Of things that take at least a byte each, so that one that lies is caught before anything is allocated. */
  count(role: Role): number {
    const start = this.at;
    const claimed = Number(this.number(role));
    if (claimed > this.left) throw this.error(start, { code: 'length', claimed, available: this.left });
    return claimed;
  }

  /** A count, and then that many elements. */
  list<T>(read: () => T): T[] {
    const start = this.at;
    const count = this.count('count');
    requireWithin('items', count, start);
    return this.repeat(count, read);
  }

  repeat<T>(count: number, read: (index: number) => T): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(read(items.length));
    return items;
  }

  /** `rdbLoadStringObject`: a small integer, LZF, or a length and bytes. */
  string(role: Role): Bytes {
    if (this.data[this.at] === LZF) return fromArray(this.inflate(role));
    if (this.data[this.at]! >= 0xc0) return this.digits(role);
    const start = this.take(this.count('length'));
    return this.noted(start, role, this.text(start, this.at));
  }

  /** A string that holds a packed block. The caller notes the parts of one that has an offset. */
  blob(): Blob {
    if (this.data[this.at] === LZF) return { data: this.inflate('block'), offset: null };
    if (this.data[this.at]! >= 0xc0) return { data: toArray(this.digits('block')), offset: null };
    const offset = this.take(this.count('length'));
    return { data: this.data.subarray(offset, this.at), offset };
  }

  text(start: number, end: number): Bytes {
    return fromArray(this.data, start, end);
  }

  /** Null if the bytes are not LZF for that size. */
  protected unpack(packed: Uint8Array, size: number): Uint8Array | null {
    return decompress(packed, size);
  }

  private digits(role: Role): Bytes {
    const start = this.at;
    const kind = this.byte() - 0xc0;
    if (kind >= INTEGER_FORMS.length) throw this.corrupt(start, 'length');
    const value = readInteger(this.data, this.take(1 << kind), 1 << kind);
    return this.noted(start, role, bytes(String(value)), INTEGER_FORMS[kind]);
  }

  private inflate(role: Role): Uint8Array {
    const marker = this.take(1);
    this.note?.(marker, this.at, 'lzfMarker', null);
    const packedSize = this.count('compressedLength');
    const size = Number(this.number('length'));
    requireWithin('string', size, marker);
    requireWithin('memory', (this.inflated += size), marker);
    const start = this.take(packedSize);
    const data = this.unpack(this.data.subarray(start, this.at), size);
    if (!data) throw this.corrupt(start, 'lzf');
    this.note?.(start, this.at, role, role === 'block' || data.length < size ? null : fromArray(data), 'lzf');
    return data;
  }
}

function lengthForm(first: number): Form {
  return first < 0x40 ? 'len6' : first < 0x80 ? 'len14' : first === 0x80 ? 'len32' : 'len64';
}
