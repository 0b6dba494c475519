import { type Bytes, bytes } from '../data/bytes';
import { formatDouble } from '../data/double';
import type { Machine } from '../machine/machine';

/** A double as this release prints it in a digest or an AOF. */
export function printDouble({ profile }: Machine, value: number): Bytes {
  return (profile.parts.formatDouble ?? formatDouble)(value);
}

/** Whether a double is printed or packed by way of a 64-bit integer, where a release does that (`double2ll`). */
export function isWhole(value: number): boolean {
  return Number.isInteger(value) && Math.abs(value) <= 2 ** 62;
}

/** The same in a reply. Those that print the short form still give every digit of a whole number. */
export function replyDouble(machine: Machine, value: number): Bytes {
  const inFull = machine.profile.parts.formatDouble && value !== 0 && isWhole(value);
  return inFull ? bytes(BigInt(value).toString()) : printDouble(machine, value);
}
