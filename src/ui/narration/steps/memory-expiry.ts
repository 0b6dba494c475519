/** The active expire cycle. */
import type { Step, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { KEY } from './key';
import { algorithm, type Narration, type Narrations } from './narration';
import { count, duration, n, q } from './words';

const cycle = algorithm('activeExpireCycle', 'expire.c', {
  repeat: ['for each database, repeat:', '对每个数据库，反复执行：'],
  sample: ['  take the next keys with a TTL', '  取下一批带过期时间的键'],
  remove: ['  delete those that have expired', '  删除其中已过期的'],
  time: ['  stop if the time is used up', '  时间用完就停'],
  clean: ['  stop if few had expired', '  过期的不多就停'],
});

function decision({ percent, threshold, verdict }: StepVars['expire.decide']): Catalogue<string> {
  switch (verdict) {
    case 'again':
      return percent > threshold
        ? catalogue(
            `${percent}% of the sample had expired. That is above ${threshold}%, so there are probably more: another round follows.`,
            `样本中有 ${percent}% 已过期，高于 ${threshold}%，说明多半还有，于是再来一轮。`,
          )
        : catalogue(
            'Those buckets were all empty, so another round follows.',
            '这些桶全是空的，于是再来一轮。',
          );
    case 'clean':
      return catalogue(
        `${percent}% of the sample had expired, which is not above ${threshold}%. The cycle moves on, and any other expired keys stay in memory for now.`,
        `样本中有 ${percent}% 已过期，没有超过 ${threshold}%，这个数据库就查到这里。其余过期的键暂时还留在内存里。`,
      );
    case 'time':
      return catalogue(
        'The cycle has used up its time, and clients are waiting. Short fast cycles will go on between their commands.',
        '这次的时间用完了，客户端还在等。剩下的交给穿插在命令之间的快速清理。',
      );
    case 'empty':
      return catalogue(
        'The expires dict is now empty, or too sparse to be worth searching, so the cycle moves on.',
        '过期字典已经空了，或者稀疏得不值得再找，这个数据库就查到这里。',
      );
  }
}

const byLookup = KEY['key.expire'];
const inCycle = ({ frame }: Step): boolean => frame.view === 'expiry';

export const EXPIRE: Narrations<'expire'> & { 'key.expire': Narration<'key.expire'> } = {
  'key.expire': {
    en: (v, step) =>
      inCycle(step)
        ? `The deadline of ${q(v.key)} passed ${duration(v.lateMs).en} ago. Nobody asked for it, but the cycle has found it, and deletes it: active expiry.`
        : byLookup.en(v, step),
    zh: (v, step) =>
      inCycle(step)
        ? `${q(v.key)}在 ${duration(v.lateMs).zh}前就已过期。没有人访问它，但这一轮查到了它，于是删除。这就是定期删除。`
        : byLookup.zh(v, step),
    code: (v, step) => (inCycle(step) ? cycle('remove') : byLookup.code(v, step)),
  },
  'expire.sample': {
    en: (v) =>
      `Round ${v.round} of the ${v.cycle} cycle walks the expires dict from bucket ${v.cursor} and takes ${count(v.sampled, 'key')}. Past their deadline: ${n(v.expired)}.`,
    zh: (v) =>
      `${v.cycle === 'slow' ? '定期删除' : '快速清理'}的第 ${v.round} 轮：从过期字典的 ${v.cursor} 号桶起依次取出 ${n(v.sampled)} 个键，其中 ${n(v.expired)} 个已过期。`,
    code: () => cycle('sample'),
  },
  'expire.decide': {
    en: (v) => decision(v).en,
    zh: (v) => decision(v).zh,
    code: (v) => cycle(v.verdict === 'again' ? 'repeat' : v.verdict === 'time' ? 'time' : 'clean'),
  },
};
