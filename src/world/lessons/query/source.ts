import { type Bytes, bytes, decodeUtf8 } from '../../../engine/data/bytes';
import { argumentsOf } from '../../console/words';
import type { Subject } from './subject';
import { asValue, follow, type Value } from './value';

export interface Source {
  /** Also tells how many words it takes: those in brackets may be left out, and `…` allows any number. */
  usage: string;
  /** `words` are as they were written, with their quotes. */
  read(subject: Subject, words: string[]): Value | Promise<Value>;
}

export const bytesOf = (word: string): Bytes => argumentsOf(word)?.[0] ?? bytes('');
export const textOf = (word: string | undefined): string | undefined => word && decodeUtf8(bytesOf(word));

/** `NAME PATH`: anything in some plain data. */
export function framed(name: string, frame: (subject: Subject) => object | Promise<object>): Source {
  return {
    usage: `${name} PATH`,
    read: async (subject, [path]) => follow(asValue(await frame(subject)), textOf(path)),
  };
}

/** The first, or the one that follows a `#`: `2` is the second and `-1` the last. */
export function nthOf<T>(items: readonly T[], nth = '1'): T | undefined {
  if (!/^-?[1-9]\d*$/.test(nth)) return undefined;
  return items.at(nth.startsWith('-') ? Number(nth) : Number(nth) - 1);
}
