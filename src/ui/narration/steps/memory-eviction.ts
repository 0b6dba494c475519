/** Eviction, and the LFU counter that it can go by. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, capital, count, dictOf, duration, n, q } from './words';

const evict = algorithm('performEvictions', 'evict.c', {
  over: ['while memory is over the limit:', '只要内存还超出上限：'],
  sample: ['  sample each database', '  从每个数据库抽样'],
  pool: ['  keep the best 16 in the pool', '  候选池只留最该淘汰的 16 个'],
  best: ['  evict the best of the pool', '  淘汰池中最该淘汰的键'],
  random: ['  or, by policy, a random key', '  随机策略则任选一个键'],
  time: ['  out of time: leave it to a timer', '  超时：交给定时器继续'],
  fail: ['nothing to evict: refuse to grow', '无键可淘汰：拒绝占内存的命令'],
});

const expand = algorithm('dictExpandAllowed', 'server.c', {
  load: ['if the load is above 1.618: grow', '负载因子超过 1.618：扩容'],
  fits: ['if the new table fits: grow', '内存放得下新表：扩容'],
  wait: ['else let the chains get longer', '否则先让链表变长'],
});

const access = algorithm('updateLFU', 'db.c', {
  decay: ['take 1 off for each idle period', '每闲置一个周期，计数器减 1'],
  odds: ['p = 1 / ((counter-5) × factor + 1)', 'p = 1 / ((计数器-5) × 因子 + 1)'],
  raise: ['with chance p, add 1', '以概率 p 加 1'],
});

function whyVictim({ policy, value }: StepVars['evict.victim']): Catalogue<string> {
  if (policy.endsWith('random')) return catalogue('it was picked at random', '它是随机选中的');
  if (policy.endsWith('lfu'))
    return catalogue(
      `its counter, ${value}, is the lowest in the pool`,
      `它的计数器是 ${value}，在候选池中最低`,
    );
  const { en, zh } = duration(policy.endsWith('ttl') ? Math.max(0, value) : value * 1000);
  return policy.endsWith('ttl')
    ? catalogue(`with ${en} left, it is the pool’s first to expire`, `它只剩 ${zh}，在候选池中最早过期`)
    : catalogue(
        `when sampled it had been idle for ${en}, the longest in the pool`,
        `抽样时它已闲置 ${zh}，在候选池中最久`,
      );
}

const OUTCOMES: Record<StepVars['evict.done']['outcome'], Catalogue<string>> = {
  fits: catalogue('Memory is within the limit again.', '内存回到了上限以内。'),
  time: catalogue(
    'The time for this is up, so a timer will do the rest.',
    '这次的时间用完了，剩下的交给定时器。',
  ),
  nothing: catalogue('No key is left that this policy may evict.', '按当前策略，已经没有可以淘汰的键了。'),
};

const chance = (odds: number): string => `${Number((odds * 100).toPrecision(2))}%`;

export const EVICT: Narrations<'evict' | 'lfu'> = {
  'evict.over': {
    en: (v) =>
      `Memory is ${bytes(v.used - v.limit)} over maxmemory. Before anything else runs, ${v.policy} has to make room.`,
    zh: (v) =>
      `内存比 maxmemory 多出 ${n(v.used - v.limit)} 字节。先按 ${v.policy} 策略腾出空间，才能做别的事。`,
    code: () => evict('over'),
  },
  'evict.sample': {
    en: (v) =>
      `Redis keeps no ranking of its keys. It samples ${n(v.sampled)} of the ${count(v.among, 'key')}${v.policy.startsWith('volatile') ? ' with a TTL' : ''} in database ${v.db}, from neighbouring buckets.`,
    zh: (v) =>
      `Redis 并不给所有键排序，只从 ${v.db} 号数据库的 ${n(v.among)} 个${v.policy.startsWith('volatile') ? '带过期时间的' : ''}键中抽 ${n(v.sampled)} 个，它们来自相邻的桶。`,
    code: () => evict('sample'),
  },
  'evict.pool': {
    en: (v) =>
      `The pool takes ${n(v.entered)} of them, and now holds ${count(v.size, 'candidate')}. It remembers the best of earlier samples too, so a key can be in it twice.`,
    zh: (v) =>
      `其中 ${n(v.entered)} 个进入候选池，池中现有 ${n(v.size)} 个。以前抽到的也还留在池里，所以同一个键可能出现两次。`,
    code: () => evict('pool'),
  },
  'evict.victim': {
    en: (v) =>
      `${v.skipped > 0 ? `After passing over ${count(v.skipped, 'candidate')} already gone, ` : ''}${q(v.key)} is evicted: ${whyVictim(v).en}.`,
    zh: (v) =>
      `${v.skipped > 0 ? `跳过 ${n(v.skipped)} 个已不存在的候选后，` : ''}淘汰${q(v.key)}：${whyVictim(v).zh}。`,
    code: (v) => evict(v.policy.endsWith('random') ? 'random' : 'best'),
  },
  'evict.done': {
    en: (v) => `Evicting ${count(v.keys, 'key')} freed ${bytes(v.freed)}. ${OUTCOMES[v.outcome].en}`,
    zh: (v) => `淘汰了 ${n(v.keys)} 个键，释放 ${n(v.freed)} 字节。${OUTCOMES[v.outcome].zh}`,
    code: (v) => evict(v.outcome === 'fits' ? 'over' : v.outcome === 'time' ? 'time' : 'fail'),
  },
  'evict.refuse': {
    en: (v) =>
      `Memory is ${bytes(v.used - v.limit)} over maxmemory, and under ${v.policy} nothing can be evicted. This command could take more, so it is refused. Reads and deletes still work.`,
    zh: (v) =>
      `内存比 maxmemory 多出 ${n(v.used - v.limit)} 字节，而 ${v.policy} 策略下无键可淘汰。这条命令可能占用更多内存，所以被拒绝；读取和删除不受影响。`,
    code: () => evict('fail'),
  },
  'evict.postpone': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} is full, but a larger table would take ${bytes(v.bytes)} and pass maxmemory. It stays at ${count(v.size, 'bucket')} for now.`,
    zh: (v, step) =>
      `${dictOf(step).zh}已满，但新表要占 ${n(v.bytes)} 字节，会超出 maxmemory，所以暂时保持 ${n(v.size)} 个桶。`,
    code: () => expand('wait'),
  },
  'lfu.access': {
    en: (v) =>
      `${v.decay > 0 ? `Idle time has taken ${v.decay} off. ` : ''}The counter of ${q(v.key)} is ${v.from}, so this access raises it with a chance of ${chance(v.odds)}. It ${v.to > v.from ? 'rises to' : 'stays at'} ${v.to}.`,
    zh: (v) =>
      `${v.decay > 0 ? `因为闲置，先减去 ${v.decay}。` : ''}${q(v.key)}的计数器是 ${v.from}，这次访问有 ${chance(v.odds)} 的概率让它加 1，结果${v.to > v.from ? '升到' : '仍是'} ${v.to}。`,
    code: (v) => (v.decay > 0 ? access('decay', 'odds', 'raise') : access('odds', 'raise')),
  },
};
