/** How to compare the commands that count a field's deadline from a server's own clock. */
import type { Command } from './generators/words';
import {
  type Answer,
  describe,
  itemsOf,
  type Pair,
  requireEqual,
  requireThat,
  shapeOf,
  textOf,
  timed,
} from './pair';

const PINNED_DEADLINE = '4102444800250';

const numbersOf = ({ reply }: Answer): bigint[] => itemsOf(reply).map((item) => BigInt(textOf(item)));

/** The time left must be the field's deadline less the server's own clock, to within the unit. */
function timeLeft(unit: bigint) {
  return async (pair: Pair, args: Command): Promise<Answer> => {
    const [expected, actual] = await pair.each((send) => timed(send, args));
    requireEqual(describe(args), shapeOf(expected.answer), shapeOf(actual.answer));
    const deadlines = numbersOf(await pair.reference(args.with(0, 'HPEXPIRETIME')));
    numbersOf(actual.answer).forEach((got, at) => {
      const deadline = deadlines[at]!;
      const least = deadline < 0 ? deadline : (deadline - BigInt(actual.to)) / unit;
      const most = deadline < 0 ? deadline : (deadline - BigInt(actual.from) + unit - 1n) / unit;
      requireThat(least <= got && got <= most, `${describe(args)} gives ${got}, not ${least}`);
    });
    return expected.answer;
  };
}

/** New deadlines must lie equally far ahead of each server's own clock. They are then moved to one absolute time. */
async function relativeDeadlines(pair: Pair, args: Command): Promise<Answer> {
  const [expected, actual] = await pair.each((send) => timed(send, args));
  requireEqual(describe(args), expected.answer.raw, actual.answer.raw);
  if (expected.answer.reply.type === 'error') return expected.answer;
  const onFields = (fields: string[]): string[] => ['FIELDS', `${fields.length}`, ...fields];
  const words = [...new Set(args.slice(2))];
  const [wanted, got] = (await pair.send(['HPEXPIRETIME', args[1]!, ...onFields(words)])).map(numbersOf);
  const moved = words.filter((_, at) => wanted![at] !== got![at]);
  for (const field of moved) {
    const lead = Number(got![words.indexOf(field)]! - wanted![words.indexOf(field)]!);
    requireThat(
      actual.from - expected.to <= lead && lead <= actual.to - expected.from,
      `${describe(args)} sets a deadline that is off by ${lead - (actual.from - expected.from)} ms`,
    );
  }
  if (moved.length > 0) await pair.agree(['HPEXPIREAT', args[1]!, PINNED_DEADLINE, ...onFields(moved)]);
  return expected.answer;
}

function ifRelative(pair: Pair, args: Command): Promise<Answer> {
  return args.some((arg) => /^(EX|PX)(\0|$)/i.test(arg)) ? relativeDeadlines(pair, args) : pair.agree(args);
}

export const FIELD_RULES = {
  HTTL: timeLeft(1000n),
  HPTTL: timeLeft(1n),
  HEXPIRE: relativeDeadlines,
  HPEXPIRE: relativeDeadlines,
  HGETEX: ifRelative,
  HSETEX: ifRelative,
};
