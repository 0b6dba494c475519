/** Between the script editor's three fields and the `EVAL` line that they stand for. */
import { type Bytes, decodeUtf8, EMPTY, encodeUtf8 } from '../../engine/data/bytes';
import { asArgument, quote, TOO_MANY_ATTACHED } from '../../engine/data/display';
import type { EvalCall } from '../api';
import { argumentsOf } from './words';

/** A longer script is not put in the editor. */
const MAX_LENGTH = 100_000;

/** Null if a quote in `keys` or `argv` is wrong. */
export function evalLine(call: EvalCall): string | null {
  const [keys, argv] = [argumentsOf(call.keys), argumentsOf(call.argv)];
  if (!keys || !argv) return null;
  return ['EVAL', quote(encodeUtf8(call.source)), keys.length, ...[...keys, ...argv].map(asArgument)].join(
    ' ',
  );
}

export function evalCall([, source, count = EMPTY, ...rest]: readonly Bytes[]): EvalCall | null {
  const length = rest.reduce((total, word) => total + word.length + 1, source?.length ?? Infinity);
  if (length > MAX_LENGTH || !/^\d+$/.test(count)) return null;
  const text = decodeUtf8(source!);
  // The editor draws a script as it is, with no escapes.
  if (TOO_MANY_ATTACHED.test(text)) return null;
  const words = rest.map(asArgument);
  const keys = words.splice(0, Number(count));
  return { source: text, keys: keys.join(' '), argv: words.join(' ') };
}
