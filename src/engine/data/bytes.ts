/**
 * Redis keys and values are bytes. They are held as JavaScript strings with one character per byte
 * (latin1), which compare in `memcmp` order and cost a third of the memory of a `Uint8Array`.
 */
export type Bytes = string & { readonly brand: 'bytes' };

// Every host has these two, but the engine compiles with neither the DOM's types nor Node's.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (label: string, options: object) => { decode(data: Uint8Array): string };

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Marks text that already has one character per byte: ASCII, or pieces of other `Bytes`. */
export function bytes(text: string): Bytes {
  return text as Bytes;
}

export const EMPTY = bytes('');

/** The most arguments that every JavaScript engine accepts in one call, with room to spare. */
const CHUNK = 8192;

export function fromArray(data: Uint8Array, start = 0, end = data.length): Bytes {
  let text = '';
  // A view costs more than it saves on a few bytes, and V8 keeps strings under 13 characters flat.
  if (end - start < 13) {
    for (let at = start; at < end; at++) text += String.fromCharCode(data[at]!);
    return text as Bytes;
  }
  for (let at = start; at < end; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, data.subarray(at, Math.min(end, at + CHUNK))) as string;
  }
  return text as Bytes;
}

export function copyInto(target: Uint8Array, offset: number, text: Bytes): void {
  for (let i = 0; i < text.length; i++) target[offset + i] = text.charCodeAt(i);
}

export function toArray(text: Bytes): Uint8Array {
  const data = new Uint8Array(text.length);
  copyInto(data, 0, text);
  return data;
}

export function encodeUtf8(text: string): Bytes {
  return fromArray(encoder.encode(text));
}

export function decodeUtf8(text: Bytes): string {
  return decoder.decode(toArray(text));
}

/** A copy that stands alone. V8's slices of 13 or more characters keep their whole source alive. */
export function detach(text: Bytes): Bytes {
  // Joining copies the pieces into one plain string, which also compares and hashes faster than a slice.
  return text.length < 13 ? text : ([text[0], text.slice(1)].join('') as Bytes);
}

/** Lower-cases ASCII letters only, as `strcasecmp` sees them. */
export function foldCase(text: Bytes): string {
  return /[\x80-\xff]/.test(text) ? text.replace(/[A-Z]/g, (c) => c.toLowerCase()) : text.toLowerCase();
}
