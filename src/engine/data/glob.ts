import type { Bytes } from './bytes';

const STAR = 0x2a;
const DASH = 0x2d;
const QUESTION = 0x3f;
const OPEN = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE = 0x5d;
const CARET = 0x5e;

const NO_MATCH = -1;

/**
 * The patterns of `KEYS`, `SCAN` and `CONFIG GET`: `*`, `?`, `[a-z]`, `[^a]` and `\` escapes. No pattern is
 * malformed. Empty text matches only the empty pattern, so commands treat a lone `*` as "all" themselves.
 */
export function matchGlob(pattern: Bytes, text: Bytes, ignoreCase = false): boolean {
  if (text.length === 0) return pattern.length === 0;
  let position = 0;
  let at = 0;
  // Only the latest star is ever given more text: what an earlier one could take, so can this one.
  let afterStar = NO_MATCH;
  let starEnd = 0;

  while (at < text.length) {
    if (position < pattern.length && pattern.charCodeAt(position) === STAR) {
      afterStar = ++position;
      if (afterStar === pattern.length) return true;
      starEnd = at;
      continue;
    }
    position = matchByte(pattern, position, text.charCodeAt(at++), ignoreCase);
    if (position === NO_MATCH) {
      if (afterStar === NO_MATCH) return false;
      position = afterStar;
      at = ++starEnd;
    }
  }
  while (position < pattern.length && pattern.charCodeAt(position) === STAR) position++;
  return position === pattern.length;
}

function fold(byte: number, ignoreCase: boolean): number {
  return ignoreCase && byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

/** Tries one element of the pattern on one byte, and returns the position of the next element. */
function matchByte(pattern: Bytes, position: number, byte: number, ignoreCase: boolean): number {
  if (position === pattern.length) return NO_MATCH;
  let code = pattern.charCodeAt(position++);
  if (code === QUESTION) return position;
  if (code === OPEN) return matchClass(pattern, position, byte, ignoreCase);
  if (code === BACKSLASH && position < pattern.length) code = pattern.charCodeAt(position++);
  return fold(code, ignoreCase) === fold(byte, ignoreCase) ? position : NO_MATCH;
}

/** The same for a class, from after its `[`. One that is never closed runs to the end of the pattern. */
function matchClass(pattern: Bytes, position: number, byte: number, ignoreCase: boolean): number {
  const negated = pattern.charCodeAt(position) === CARET;
  if (negated) position++;
  const folded = fold(byte, ignoreCase);
  let found = false;

  while (position < pattern.length) {
    const code = pattern.charCodeAt(position++);
    if (code === CLOSE) break;
    if (code === BACKSLASH && position < pattern.length) {
      // An escaped member always keeps its case.
      if (pattern.charCodeAt(position++) === byte) found = true;
    } else if (position + 1 < pattern.length && pattern.charCodeAt(position) === DASH) {
      // A range may run backwards, and any byte can end it, even `]`.
      const other = pattern.charCodeAt(position + 1);
      position += 2;
      found ||=
        folded >= fold(Math.min(code, other), ignoreCase) &&
        folded <= fold(Math.max(code, other), ignoreCase);
    } else {
      found ||= fold(code, ignoreCase) === folded;
    }
  }
  return found === negated ? NO_MATCH : position;
}
