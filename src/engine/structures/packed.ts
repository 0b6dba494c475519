import type { Bytes } from '../data/bytes';
import type { Address, Allocated } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { Listpack } from './listpack';
import type { Item } from './listpack-format';

/** An entry's byte offset. A change leaves the offsets up to its own valid. */
export type Position = number;

/** A sequence in one block of bytes. Values and quicklists know their listpacks only by this. */
export interface PackedSequence extends Allocated {
  readonly address: Address;
  readonly size: number;
  readonly allocated: number;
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

/** An empty sequence, or one that takes over a snapshot. */
export function createPacked(machine: Machine, snapshot?: Uint8Array): PackedSequence {
  return new Listpack(machine, snapshot);
}
