import type { Bytes } from '../data/bytes';
import type { Address, Allocated } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { EntryEncoding } from './steps/listpack';
import { LISTPACK } from './listpack';
import type { Item } from './listpack-format';

/** An entry's byte offset. A change leaves the offsets up to its own valid. */
export type Position = number;

/** A sequence in one block of bytes. Values and quicklists know their listpacks and ziplists only by this. */
export interface PackedSequence extends Allocated {
  readonly encoding: PackedFormat['name'];
  readonly address: Address;
  readonly size: number;
  readonly allocated: number;
  readonly usage: number;
  readonly count: number;
  /** Just past the last entry: where an append goes. */
  readonly end: Position;

  first(): Position | null;
  next(at: Position): Position | null;
  previous(at: Position): Position | null;
  /** A negative index counts from the end. */
  seek(index: number): Position | null;
  /** Looks at every `stride`th entry. */
  find(value: Bytes, stride: number): Position | null;

  get(at: Position): Bytes;
  /** An integer entry as a number, and any other as text. */
  item(at: Position): Item;
  holds(at: Position, item: Item): boolean;
  values(): Bytes[];
  snapshot(): Uint8Array;

  /** Returns the position after the new entry. */
  insert(before: Position, value: Bytes): Position;
  replace(at: Position, value: Bytes): void;
  remove(at: Position, count: number): void;
  /** Copies in all the entries of another. */
  insertAll(before: Position, other: PackedSequence): void;
}

/** One way to lay out such a block. Its functions read bytes that are known to be sound. */
export interface PackedFormat {
  readonly name: 'listpack' | 'ziplist';
  /** The header's numbers in order, with their widths. */
  readonly header: Readonly<Partial<Record<'total' | 'tail' | 'count', number>>>;
  readonly headerBytes: number;
  create(machine: Machine, snapshot?: Uint8Array): PackedSequence;
  pack(texts: readonly Bytes[]): Uint8Array;
  /** What a quicklist guesses that an entry adds to its item's length. */
  overhead(length: number): number;
  entrySize(data: Uint8Array, at: Position): number;
  encodingAt(data: Uint8Array, at: Position): EntryEncoding;
  readText(data: Uint8Array, at: Position): Bytes;
  /** An entry's parts, in order. */
  runsAt(
    data: Uint8Array,
    at: Position,
  ): Partial<Record<'prevlen' | 'backlen', Uint8Array>> & Record<'encoding' | 'data', Uint8Array>;
}

export function packedFormat({ profile }: Machine): PackedFormat {
  return profile.parts.packed ?? LISTPACK;
}

export function unpack(format: PackedFormat, data: Uint8Array): Bytes[] {
  const texts: Bytes[] = [];
  for (let at = format.headerBytes; at < data.length - 1; at += format.entrySize(data, at))
    texts.push(format.readText(data, at));
  return texts;
}

/** An empty sequence, or one that takes over a snapshot. */
export function createPacked(machine: Machine, snapshot?: Uint8Array): PackedSequence {
  return packedFormat(machine).create(machine, snapshot);
}
