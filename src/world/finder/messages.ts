/** What the race finder says. It reports what it tried, and never calls code correct. */
import { type Localized, number, say } from '../common/localized';
import type { Finding, Search, Spot } from '../labs/api';
import { MOST_MOVES } from './explore';

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;
const switches = (count: number): string => counted(count, 'forced switch', 'forced switches');

const spot = ({ worker, line, label }: Spot): Localized =>
  say(
    `${worker}’s ${label}${line === null ? '' : ` (line ${line})`}`,
    `${worker} 的 ${label}${line === null ? '' : `（第 ${line} 行）`}`,
  );

function raced({ raced: pair }: Finding): Localized {
  if (!pair)
    return say(
      'No two lines raced: it fails even when jobs run one after another.',
      '没有哪两行在竞争：即使任务一个接一个地执行，也会出错。',
    );
  const [first, second] = [spot(pair.spots[0]), spot(pair.spots[1])];
  return pair.by === 'crash'
    ? say(
        `The crash came between ${first.en} and ${second.en}.`,
        `崩溃发生在 ${first.zh}和 ${second.zh}之间。`,
      )
    : say(
        `These two lines raced: ${first.en} and ${second.en}.`,
        `发生竞争的两行：${first.zh}和 ${second.zh}。`,
      );
}

function bounds({ scope: { jobs, crashes, pauses, rest }, seed }: Search): Localized {
  const cast = Object.entries(jobs);
  const faults = (words: string[], none: string, joint: string): string =>
    words.filter((_, at) => [pauses, crashes.length > 0, rest.times > 0][at]).join(joint) || none;
  const en = faults(
    [
      'pauses past a lease',
      `crashes of ${crashes.join(' or ')}`,
      `waits of ${rest.ms / 1000} s between jobs`,
    ],
    'no pauses or crashes',
    ', ',
  );
  const zh = faults(
    ['超过租期的停顿', `${crashes.join(' 或 ')} 崩溃`, `任务之间等待 ${rest.ms / 1000} 秒`],
    '不含停顿和崩溃',
    '、',
  );
  return say(
    `Bounds: ${cast.map(([name, count]) => `${counted(count, 'job')} for ${name}`).join(', ')}; ${en}; ${MOST_MOVES} steps; seed ${seed}.`,
    `范围：${cast.map(([name, count]) => `${name} 做 ${count} 个任务`).join('，')}；${zh}；最多 ${MOST_MOVES} 步；种子 ${seed}。`,
  );
}

function coverage({ covered, scope }: Search): Localized {
  if (covered < 0)
    return say(
      'The search reached its limit before it had covered the orders with no forced switch.',
      '搜索达到了上限，连没有强制切换的顺序也没有试完。',
    );
  const whole = covered >= scope.switches;
  return say(
    `They cover the orders with up to ${switches(covered)}${whole ? '' : `, and some with ${covered + 1}`}.`,
    `它们覆盖了最多 ${covered} 次强制切换的各种顺序${whole ? '' : `，以及一部分 ${covered + 1} 次的`}。`,
  );
}

export function headline({ found, tried, covered, scope }: Search): Localized {
  if (!found)
    return say(
      `No failing schedule among the ${number(tried)} tried. That is no proof that the code is correct.`,
      `试了 ${number(tried)} 种调度，没有一种出错。这并不能证明代码是正确的。`,
    );
  const { en, zh } = found.detail;
  const shortest = covered >= scope.switches;
  return say(
    `${shortest ? 'The shortest failing schedule' : 'The shortest failing schedule found'} has ${switches(found.forced)}: ${en}`,
    `${shortest ? '' : '已找到的'}最短出错调度有 ${found.forced} 次强制切换：${zh}`,
  );
}

/** What follows the headline. */
export function explanation(search: Search): Localized {
  if (search.found) return raced(search.found);
  const [first, second] = [coverage(search), bounds(search)];
  return say(`${first.en} ${second.en}`, `${first.zh}${second.zh}`);
}

export function printed(search: Search): Localized[] {
  const { found, race, tried } = search;
  if (!found) return [headline(search), explanation(search)];
  const lines = found.shots.slice(1).flatMap((shot) => shot.lines);
  if (lines.length === 0)
    return [headline(search), say('It fails before any step.', '还没有执行任何一步就已经出错。')];
  return [
    headline(search),
    explanation(search),
    say(
      `Tried ${counted(tried, 'schedule')}. To see this one, type ${race} and then:`,
      `共试了 ${number(tried)} 种调度。要重现这一种，先输入 ${race}，再输入：`,
    ),
    ...lines.map((line) => say(line, line)),
  ];
}

export const SEARCH = {
  stopped: say(
    'The search was stopped before it found a failing schedule.',
    '搜索已停止，还没有找到出错的调度。',
  ),
  unplayable: ({ en, zh }: Localized): Localized =>
    say(`No schedule could be played. ${en}`, `无法执行任何调度。${zh}`),
};
