import { formatDuration } from './duration';
import { LIMITS } from '../common/limits';
import { type Localized, number, say } from '../common/localized';
import type { Workload } from '../workload/api';

const { traffic, contest } = LIMITS;
const DURATION = say(
  `a duration such as 10s, up to ${formatDuration(LIMITS.wait)}`,
  `时长，例如 10s，最长 ${formatDuration(LIMITS.wait)}`,
);
const upTo = (most: number): Localized =>
  say(`a number from 1 to ${number(most)}`, `1 到 ${number(most)} 之间的整数`);

const TAKES: Record<keyof Workload, Localized> = {
  rate: upTo(traffic.rate),
  keys: upTo(traffic.keys),
  access: say('uniform, zipf or scan', 'uniform、zipf 或 scan'),
  reads: say('a percentage from 0 to 100', '0 到 100 之间的百分数'),
  size: say(
    `bytes from 1 to ${number(traffic.size)}, or a range such as 50-500`,
    `1 到 ${number(traffic.size)} 之间的字节数，或 50-500 这样的范围`,
  ),
  ttl: DURATION,
  jitter: DURATION,
  prefix: say('up to 40 letters, digits and _ : . { } / -', '最多 40 个字母、数字或 _ : . { } / -'),
};

export const TRAFFIC = {
  badValue: (name: keyof Workload): Localized =>
    say(`In :traffic, ${name} takes ${TAKES[name].en}.`, `:traffic 的 ${name} 应为：${TAKES[name].zh}。`),
  jitterAlone: say(
    'jitter is added to a TTL, so give a ttl as well.',
    'jitter 是加在 TTL 上的，请同时指定 ttl。',
  ),
  tooMany: say(
    `At most ${traffic.loads} kinds of traffic can run side by side. :traffic off ends them all.`,
    `最多同时运行 ${traffic.loads} 路流量。输入 :traffic off 可全部停止。`,
  ),
  none: say('No such traffic is running.', '没有这样的流量在运行。'),
  started: (line: string): Localized =>
    say(
      `${line} runs whenever the clock does. :traffic off ends it.`,
      `${line} 会随时钟一起运行。输入 :traffic off 可停止。`,
    ),
  badContest: say(
    `A comparison takes 1 to ${contest.contenders} policies with 1 to ${contest.samples} samples, up to ${number(contest.requests)} requests for each, and room for 1 to ${number(contest.room)} keys, of ${number(contest.bytes / 1e6)} MB in all.`,
    `一次对比可包含 1 到 ${contest.contenders} 种策略（抽样数 1 到 ${contest.samples}），每种最多 ${number(contest.requests)} 个请求；容量为 1 到 ${number(contest.room)} 个键，总共不超过 ${number(contest.bytes / 1e6)} MB。`,
  ),
};
