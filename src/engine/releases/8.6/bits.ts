/** The operators that `BITOP` has gained. */

import { error, int64, refuseIf, wordOf } from '../../commands/arguments';
import { storeCombined } from '../../commands/overlay/bitmap';
import { combine } from '../../overlays/bits';
import { checkBitRange } from '../modern';
import { type CommandChanges, type Revision, first } from '../revise';

/** Each takes a byte of the first source, and the same byte of all the others together. */
const AGAINST_REST = new Map<string, (own: number, rest: number) => number>([
  ['diff', (own, rest) => own & ~rest],
  ['diff1', (own, rest) => ~own & rest],
  ['andor', (own, rest) => own & rest],
]);

function inExactlyOne(sources: readonly Uint8Array[]): Uint8Array {
  const once = new Uint8Array(sources.reduce((longest, { length }) => Math.max(longest, length), 0));
  const twice = once.slice();
  for (const source of sources)
    source.forEach((byte, at) => {
      twice[at]! |= once[at]! & byte;
      once[at]! |= byte;
    });
  return once.map((byte, at) => byte & ~twice[at]!);
}

const bitop: Revision = (call, usual) => {
  const operator = wordOf(call.args[1]!);
  if (operator === 'one') return call.reply.integer(storeCombined(call, operator, inExactlyOne));
  const rule = AGAINST_REST.get(operator);
  if (!rule) return usual(call);
  if (call.args.length < 5)
    throw error(`BITOP ${operator.toUpperCase()} must be called with at least two source keys.`);
  const length = storeCombined(call, operator, ([own, ...others]) =>
    combine('or', [new Uint8Array(own!.length), ...others]).map((rest, at) => rule(own![at] ?? 0, rest)),
  );
  call.reply.integer(length);
};

export const commands: CommandChanges = {
  specs: { bitop: { usage: '(AND|OR|XOR|NOT|DIFF|DIFF1|ANDOR|ONE) destkey:key key...' } },
  revisions: {
    bitop,
    bitcount: first((call) => {
      refuseIf(call.args.length === 3 || call.args.length > 5);
      for (const index of call.args.slice(2, 4)) int64(index);
      checkBitRange(call, 2);
    }),
  },
};
