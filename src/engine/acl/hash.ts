import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, toArray } from '../data/bytes';

/** A server keeps no password, only this. */
export function hashPassword(password: Bytes): string {
  return bytesToHex(sha256(toArray(password)));
}

export function isHash(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}
