/** What a lab's code may use. Every limit is a count, so a replay meets it at the same place. */
import type { Localized } from '../frame';
import { say } from '../lab';

/** An amount that may be spent at once, and that virtual time gives back. */
export class Allowance {
  private left: number;
  private at = 0;

  constructor(
    private readonly most: number,
    private readonly perSecond: number,
  ) {
    this.left = most;
  }

  /** Gives what is left, which is below 0 once it is overdrawn. */
  spend(amount: number, micros: number): number {
    const earned = (Math.max(0, micros - this.at) * this.perSecond) / 1e6;
    this.left = Math.min(this.most, this.left + earned) - amount;
    this.at = micros;
    return this.left;
  }
}

export const LIMITS = {
  /** Characters of code. */
  source: 20_000,
  /** As `meter.ts` counts it. A simple turn of a loop in the code takes about ten. */
  fuel: { most: 100_000_000, perSecond: 10_000_000 },
  /** Lines that take time. A line counts once more for each 1,000 characters that it sends or gets. */
  lines: { most: 5000, perSecond: 500 },
  /** Of one worker: background tasks and subscriptions together. */
  open: 50,
  /** Characters of a text that the code hands to the lab's own functions. */
  text: 1000,
  /** Characters of a reply. */
  reply: 1_000_000,
};

/** What to write instead, by the exception that an everyday slip raises. */
export const SLIPS: [RegExp, Localized][] = [
  [
    /^TypeError: slip: await$/,
    say(
      'A promise is used as if it were its value. Put await before the call that made it.',
      '这里把 Promise 当成了它的结果。请在产生它的调用前面加上 await。',
    ),
  ],
  [
    /^TypeError: slip: method$/,
    say(
      "redis has no methods. Name the command first, as in redis('GET', 'k').",
      "redis 没有方法。请把命令名作为第一个参数，例如 redis('GET', 'k')。",
    ),
  ],
  [
    /^TypeError: slip: date$/,
    say(
      'There are no dates here. Date.now() gives the milliseconds since the lab began.',
      '这里没有日期。Date.now() 返回实验开始以来的毫秒数。',
    ),
  ],
  [
    /^ReferenceError: '(set|clear)(Timeout|Interval|Immediate)' is not defined$/,
    say(
      'There are no timers here. Use await sleep(ms), or await background(() => task()).',
      '这里没有定时器。请改用 await sleep(ms) 或 await background(() => task())。',
    ),
  ],
];

export const CAUSES = {
  tooLong: say(
    'The code is longer than 20,000 characters, which is the limit.',
    '代码超过了 20,000 个字符的上限。',
  ),
  invisible: say(
    'The code has an invisible character here. Delete it, or write it as an escape.',
    '这里有一个不可见字符。请删掉它，或者改用转义写法。',
  ),
  endless: say(
    'The code computes without end, or far too much. Look for a loop that never ends.',
    '代码一直在计算，停不下来，或者计算量太大。请检查是否有死循环。',
  ),
  memory: say('The code needs more than its 10 MB of memory.', '代码占用的内存超过了 10 MB。'),
  reply: say('The reply is longer than 1,000,000 characters.', '回复超过了 1,000,000 个字符。'),
  recursion: say(
    'Calls are nested too deeply. Look for a function that calls itself without end.',
    '调用嵌套太深。请检查是否有无限递归。',
  ),
  stuck: say(
    'The code waits for a promise that none of its own calls will settle.',
    '代码在等一个 Promise，但它自己的调用都不会让这个 Promise 有结果。',
  ),
  flood: say(
    'The code makes more than 500 calls a second. Put a sleep in the loop.',
    '代码每秒的调用超过了 500 次。请在循环里加上 sleep。',
  ),
  unready: say('The set-up has not ended after 10 s.', '准备阶段过了 10 秒还没有结束。'),
  waits: (name: string): Localized =>
    say(`${name} must answer at once, with no await.`, `${name} 必须立即给出结果，不能用 await。`),
  missing: (name: string): Localized =>
    say(`The code must have a function named ${name}.`, `代码里必须有一个名为 ${name} 的函数。`),
};
