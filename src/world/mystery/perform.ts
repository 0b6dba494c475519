/** `:mystery`: a stall whose cause the learner has to find. */
import { Random } from '../../engine/machine/random';
import type { RunLine } from '../api';
import { type Localized, say } from '../common/localized';
import type { InstructionOf } from '../console/action';
import { CAUSE_NAMES, type CauseName } from '../console/mystery-directives';
import { MESSAGES } from '../console/messages';
import { done, hints, type Outcome, refusal } from '../console/outcome';
import type { World } from '../machines/world';
import type { Runner } from '../run/runner';
import { type Area, CAUSES } from './causes';
import { stageIncident, type Timings, Unstaged } from './incident';

export interface Mystery extends Timings {
  cause: CauseName;
  area: Area;
  /** The cases of this run so far. */
  opened: number;
  guesses: number;
  solved: boolean;
}

const BLAME = `:mystery blame ${CAUSE_NAMES.join('|')}`;

export const MYSTERY = {
  none: say('No case is open. :mystery opens one.', '还没有案件。输入 :mystery 开始一个。'),
  occupied: say(
    'A case replaces all keys, so it needs a single server with none. Start a new run.',
    '案件会替换所有键，所以需要一台没有数据的单机服务器。请新建一次运行。',
  ),
  unstaged: (reason: string): Localized =>
    say(`The server would not set the case up: ${reason}`, `服务器无法布置这个案件：${reason}`),
  report: ({ usual, slowest }: Timings): Localized =>
    say(
      `A GET usually takes ${usual} µs. Just now, one took ${slowest} µs. Find out why, and type ${BLAME}`,
      `GET 通常耗时 ${usual} µs，刚才却有一次用了 ${slowest} µs。请查明原因，然后输入 ${BLAME}`,
    ),
  right: ({ en, zh }: Localized): Localized => say(`Right. ${en}`, `答对了。${zh}`),
  wrong: say(
    'That is not it. Look at SLOWLOG GET, INFO stats and CONFIG GET append*.',
    '不是这个原因。请看看 SLOWLOG GET、INFO stats 和 CONFIG GET append*。',
  ),
};

const mysteries = new WeakMap<World, Mystery>();

export const mysteryOf = (world: World): Mystery | undefined => mysteries.get(world);

function blame({ world, now }: Runner, line: RunLine, suspect: CauseName): Outcome {
  const mystery = mysteries.get(world);
  if (!mystery) return refusal(MYSTERY.none, now);
  const right = suspect === mystery.cause;
  if (!mystery.solved) mystery.guesses++;
  mystery.solved ||= right;
  return done(line, now, hints(right ? MYSTERY.right(CAUSES[suspect].verdict) : MYSTERY.wrong));
}

export async function performMystery(
  runner: Runner,
  line: RunLine,
  { seed, suspect }: InstructionOf<'mystery'>,
): Promise<Outcome> {
  if (suspect) return blame(runner, line, suspect);
  const { world } = runner;
  const last = mysteries.get(world);
  if (world.networked || (!last && world.server.databases.some(({ keys }) => keys.size > 0)))
    return refusal(MYSTERY.occupied, runner.now);

  const opened = (last?.opened ?? 0) + 1;
  const random =
    seed === undefined ? world.server.machine.stream(`mystery/${opened}`) : new Random(seed, 'mystery');
  // Without a seed, the next case is never the last one over again.
  const possible = CAUSE_NAMES.filter((name) => seed !== undefined || name !== last?.cause);
  const cause = possible[random.below(possible.length)]!;
  runner.hushed = true;
  try {
    const timings = await stageIncident(runner, cause);
    mysteries.set(world, { ...timings, cause, area: CAUSES[cause].area, opened, guesses: 0, solved: false });
    return done(line, runner.now, hints(MYSTERY.report(timings)));
  } catch (error) {
    if (!(error instanceof Unstaged)) throw error;
    const why = error.message ? MYSTERY.unstaged(error.message) : MESSAGES.undone;
    return { ...refusal(why, line.at), abandoned: true };
  } finally {
    runner.hushed = false;
  }
}
