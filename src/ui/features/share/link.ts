/**
 * A link's fragment is `v1.LENGTH.BODY`: deflated JSON in base64url, then eight hex digits of its SHA-1.
 * The length tells a link that was cut from one that was changed, and lets whatever a chat app has put
 * after it be ignored. The digits also keep it from ending in a `-` or `_`, which such apps drop.
 */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { SHARE_LIMITS } from './limits';
import { FORMAT, type Reading, readShared, type Shared } from './shared';

const CHECK_DIGITS = 8;
/** Deflate grows at most a thousandfold, so the limit is never passed by more than half a megabyte. */
const SLICE_BYTES = 512;

function checkOf(data: string): string {
  return bytesToHex(sha1(strToU8(data))).slice(0, CHECK_DIGITS);
}

export function fragmentOf(packed: Uint8Array): string {
  const data = btoa(strFromU8(packed, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `v${FORMAT}.${data.length + CHECK_DIGITS}.${data}${checkOf(data)}`;
}

/** Null if it is too long for a link. */
export function writeLink(shared: Shared): string | null {
  const json = strToU8(JSON.stringify(shared));
  if (json.length > SHARE_LIMITS.unpacked) return null;
  const fragment = fragmentOf(deflateSync(json, { level: 9 }));
  return fragment.length > SHARE_LIMITS.link ? null : fragment;
}

/** Null as soon as it grows past the limit. */
function unpack(data: string): string | null {
  const packed = strToU8(atob(data.replaceAll('-', '+').replaceAll('_', '/')), true);
  const pieces: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate((piece) => {
    pieces.push(piece);
    size += piece.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    inflate.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
    if (size > SHARE_LIMITS.unpacked) return null;
  }
  return strFromU8(concatBytes(...pieces));
}

/** Undoes percent-encoding, wrapped and quoted lines, invisible characters and Markdown's backslashes. */
function tidy(fragment: string): string {
  return fragment
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[^!-~]|[\\>]/g, '');
}

export function readLink(fragment: string): Reading {
  // Room for every character to have been percent-encoded.
  if (fragment.length > 4 * SHARE_LIMITS.link) return { problem: { cause: 'longLink' } };
  const [, format, digits, rest = ''] = /^v(\d*)(?:\.(\d+)\.([\w-]*))?/i.exec(tidy(fragment)) ?? [];
  if (Number(format) > FORMAT) return { problem: { cause: 'newer', format: Number(format) } };
  if (digits === undefined) return { problem: { cause: 'truncated', missing: null } };
  const length = Number(digits);
  if (length > SHARE_LIMITS.link) return { problem: { cause: 'longLink' } };
  if (rest.length < length) return { problem: { cause: 'truncated', missing: length - rest.length } };

  const data = rest.slice(0, length - CHECK_DIGITS);
  if (rest.slice(data.length, length) !== checkOf(data)) return { problem: { cause: 'altered' } };
  try {
    const json = unpack(data);
    return json === null ? { problem: { cause: 'overCompressed' } } : readShared(json);
  } catch {
    return { problem: { cause: 'altered' } };
  }
}
