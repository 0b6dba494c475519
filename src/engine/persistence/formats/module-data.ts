/** What modules save. Each of their values says what kind it is, so a reader without the module can pass them. */
import type { Cursor } from './cursor';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const KIND = { end: 0, signed: 1, unsigned: 2, float: 3, double: 4, string: 5 };

/** Letters of six bits each. */
function spell(bits: bigint, count: number): string {
  return count === 0 ? '' : spell(bits >> 6n, count - 1) + LETTERS[Number(bits & 63n)]!;
}

/** A module's ID is a name of nine letters, above ten bits of version. */
export function moduleName(cursor: Cursor): string {
  return cursor.noted(cursor.at, 'module', spell(BigInt(cursor.number()) >> 10n, 9));
}

/** Passes values up to their end mark, and returns `name`. */
export function skipModule(cursor: Cursor, name = moduleName(cursor)): string {
  for (;;) {
    const start = cursor.at;
    const kind = cursor.number('moduleKind');
    if (kind === KIND.end) return name;
    if (kind === KIND.string) cursor.string('moduleData');
    else if (kind === KIND.signed || kind === KIND.unsigned) cursor.number('moduleData');
    else if (kind === KIND.float)
      cursor.noted(cursor.at, 'moduleData', cursor.view.getFloat32(cursor.take(4), true));
    else if (kind === KIND.double)
      cursor.noted(cursor.at, 'moduleData', cursor.view.getFloat64(cursor.take(8), true));
    else throw cursor.corrupt(start, 'module');
  }
}

/** What modules have attached to the next key. Each class has a name of four letters, above a byte of flags. */
export function skipKeyMetadata(cursor: Cursor): string[] {
  return cursor.list(() => {
    const start = cursor.take(4);
    const name = spell(BigInt(cursor.view.getUint32(start, true) >>> 8), 4);
    return skipModule(cursor, cursor.noted(start, 'module', name));
  });
}
