/** The bounds of a sorted-set range: `(1.5` and `+inf` for scores, `[a`, `(a`, `-` and `+` for members. */
import { type Bytes, bytes } from '../data/bytes';
import { parseRangeDouble } from '../data/double';
import type { Range } from '../structures/range';
import { double, error } from './arguments';
import type { Call } from '../server/call';

function scoreBound(call: Call, text: Bytes): { value: number; open: boolean } {
  const open = text.startsWith('(');
  const value = double(
    call,
    open ? bytes(text.slice(1)) : text,
    'min or max is not a float',
    parseRangeDouble,
  );
  return { value, open };
}

export function scoreRange(call: Call, min: Bytes, max: Bytes): Range {
  const [low, high] = [scoreBound(call, min), scoreBound(call, max)];
  return {
    by: 'score',
    min,
    max,
    empty: low.value > high.value || (low.value === high.value && (low.open || high.open)),
    reachesMin: ({ score }) => (low.open ? score > low.value : score >= low.value),
    withinMax: ({ score }) => (high.open ? score < high.value : score <= high.value),
  };
}

/** `side` is -1 or 1 for the bounds beyond every member. */
interface MemberBound {
  side: number;
  value: string;
  open: boolean;
}

function memberBound(text: Bytes): MemberBound {
  if (/^[+-](\0|$)/.test(text)) return { side: text.startsWith('+') ? 1 : -1, value: '', open: true };
  if (!/^[[(]/.test(text)) throw error('min or max not valid string range item');
  return { side: 0, value: text.slice(1), open: text.startsWith('(') };
}

/** Positive if the member is above the bound. */
function compare(member: string, { side, value }: MemberBound): number {
  return side !== 0 ? -side : member < value ? -1 : Number(member > value);
}

export function memberRange(_: Call, min: Bytes, max: Bytes): Range {
  const [low, high] = [memberBound(min), memberBound(max)];
  const order = low.side !== 0 || high.side !== 0 ? low.side - high.side : compare(low.value, high);
  return {
    by: 'member',
    min,
    max,
    empty: order > 0 || (order === 0 && (low.open || high.open)),
    reachesMin: ({ member }) => compare(member, low) >= (low.open ? 1 : 0),
    withinMax: ({ member }) => compare(member, high) <= (high.open ? -1 : 0),
  };
}
