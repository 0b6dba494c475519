/** Spoils good input in small ways, so that most of it gets deep into a parser. */
import { Dice } from '../conformance/differential/generators/dice';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 1);
const FIRST = Number(process.env.REDSCOPE_FIRST_SEED ?? 1);

/** Each seed is one quick round of a fuzzer. */
export const seeds: number[] = Array.from({ length: SEEDS }, (_, index) => FIRST + index);

const NUMBERS = '0 -0 -1 1.5 1e9 1e999 NaN inf 007 65536 2147483648 9007199254740993 -9223372036854775809';
const WORDS = 'constructor __proto__ toString null true [] {} "" * $ # : ; - --- ``` {{ }} \\ " \' ( ) <b>';
const CHARACTERS = [
  '',
  ' ',
  '\n',
  '\r',
  '\r\n',
  '\t',
  '\0',
  '\x1b[2J',
  '\xff',
  '\ufeff',
  '\ud800',
  '键',
  '“',
];
const ODD = [...NUMBERS.split(' '), ...WORDS.split(' '), ...CHARACTERS];

/** Changes one to three tokens. `corpus` lends the words that the parser knows. */
export function mutate(dice: Dice, text: string, corpus: readonly string[] = [text]): string {
  const split = (whole: string): string[] => whole.match(/[\w.-]+|[^]/g) ?? [''];
  const tokens = split(text);
  for (let left = dice.between(1, 3); left > 0; left--) {
    const at = dice.between(0, Math.max(0, tokens.length - 1));
    const numbers = tokens.flatMap((token, index) => (/^\d/.test(token) ? [index] : []));
    const number = (): string => dice.pick([...NUMBERS.split(' '), String(dice.between(0, 20))]);
    dice.weighted<unknown>(
      [3, () => tokens.splice(at, 1, dice.pick(ODD))],
      [3, () => tokens.splice(at, 1, dice.pick(split(dice.pick(corpus))))],
      [3, () => tokens.splice(numbers.length > 0 ? dice.pick(numbers) : at, 1, number())],
      [2, () => tokens.splice(at, 0, dice.pick(ODD))],
      [2, () => tokens.splice(at, dice.between(1, 6))],
      [1, () => tokens.splice(at, 0, ...tokens.slice(at, at + dice.between(1, 20)))],
      [1, () => tokens.splice(at)],
    );
  }
  return tokens.join('');
}

/** Replaces or removes one value somewhere in JSON data. */
export function mutateData(dice: Dice, data: unknown): unknown {
  if (typeof data === 'object' && data !== null && dice.chance(0.9)) {
    const entries = Object.entries(data);
    const at = dice.between(0, entries.length - 1);
    const changed = entries.flatMap(([name, value], index): [string, unknown][] => {
      if (index !== at) return [[name, value]];
      return dice.chance(0.1) ? [] : [[name, mutateData(dice, value)]];
    });
    return Array.isArray(data) ? changed.map(([, value]) => value) : Object.fromEntries(changed);
  }
  if (typeof data === 'string' && dice.chance(0.7)) return mutate(dice, data);
  return dice.pick([null, true, -1, 0, 0.5, 7, 1e6, 2 ** 53, '', 'constructor', [], {}, [[]]]);
}

export { Dice };
