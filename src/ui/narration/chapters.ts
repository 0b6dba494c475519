/** The chapters that beats fall into. They follow from the kinds of the beats, so each run has its own. */
import type { Step } from '../../world/api';
import { catalogue } from '../kit/text/language';

export const chapterText = catalogue(
  {
    find: 'find the key',
    search: 'search',
    change: 'change',
    store: 'store',
    remove: 'remove',
    walk: 'read out',
    compute: 'compute',
    rehash: 'rehash',
    convert: 'convert',
    expire: 'expire',
    evict: 'evict',
    free: 'free',
    defrag: 'defragment',
    log: 'log',
    fsync: 'fsync',
    replicate: 'replicate',
    refuse: 'refuse',
    permit: 'check access',
    track: 'remember the reader',
    invalidate: 'tell the readers',
    timer: 'timer',
    risk: 'at risk',
    left: 'what is left',
    fork: 'fork',
    save: 'save',
    rewrite: 'rewrite',
    crash: 'crash',
    load: 'load',
    read: 'read',
    run: 'run',
    reply: 'reply',
    script: 'script',
    transaction: 'transaction',
    wait: 'wait',
    wake: 'wake',
    publish: 'publish',
    fault: 'fault',
    silence: 'silence',
    suspect: 'suspect',
    agree: 'agree',
    elect: 'elect',
    promote: 'promote',
    tell: 'tell the rest',
    heal: 'heal',
    resync: 'resync',
    slots: 'move slots',
    timeout: 'time out',
    noQuorum: 'no quorum',
    split: 'split vote',
    noMajority: 'too few votes',
    noReplica: 'no fit replica',
    retry: 'wait to retry',
  },
  {
    find: '查找键',
    search: '搜索',
    change: '修改',
    store: '存入',
    remove: '移除',
    walk: '读出',
    compute: '计算',
    rehash: 'rehash',
    convert: '转换编码',
    expire: '过期',
    evict: '淘汰',
    free: '释放',
    defrag: '碎片整理',
    log: '写日志',
    replicate: '复制',
    refuse: '拒绝',
    permit: '检查权限',
    track: '记下读者',
    invalidate: '通知失效',
    timer: '定时任务',
    risk: '可能丢失',
    left: '留下什么',
    fsync: 'fsync',
    fork: 'fork',
    save: '保存',
    rewrite: '重写',
    crash: '宕机',
    load: '加载',
    read: '读取',
    run: '执行',
    reply: '回复',
    script: '脚本',
    transaction: '事务',
    wait: '等待',
    wake: '唤醒',
    publish: '发布订阅',
    fault: '故障',
    silence: '沉默',
    suspect: '怀疑',
    agree: '确认',
    elect: '选举',
    promote: '晋升',
    tell: '通知其他节点',
    heal: '恢复',
    resync: '重新同步',
    slots: '迁移槽',
    timeout: '超时',
    noQuorum: '不足法定数',
    split: '选票分散',
    noMajority: '票数不足',
    noReplica: '无人可选',
    retry: '等待重试',
  },
);

export type ChapterName = keyof typeof chapterText.en;

/** It begins at this index among the beats. */
export interface Chapter {
  name: ChapterName;
  from: number;
  /** When it begins, if it is a chapter of the network's events. */
  at?: number;
}

/** The first that matches. A beat that matches none stays in the chapter before it. */
type Rules = [RegExp, ChapterName][];

const OF_STEPS: Rules = [
  [/^(keys|expires)\/(dict\.(hash|pass|found|absent)|bucket\.match)/, 'find'],
  [/rehash\.|dict\.(grow|shrink)|bucket\.reverse/, 'rehash'],
  [
    /\.(hash|pass|found|absent|probe|locate|skip|hop|seek)$|skiplist\.(start|advance|drop|reach)|rax\.walk|bucket\.match/,
    'search',
  ],
  [/convert\.|field\.widen|sort\.unpack|hll\.(dense|outgrow)/, 'convert'],
  [/expire|field\.hide/, 'expire'],
  [/evict\./, 'evict'],
  [/key\.free|lazyfree\./, 'free'],
  [/defrag\./, 'defrag'],
  [/^keys\/(dict\.unlink|bucket\.(fill|prune))/, 'remove'],
  [/key\.store|^keys\/(dict|bucket)/, 'store'],
  [/aof\.sync/, 'fsync'],
  [/aof\./, 'log'],
  [/fork\./, 'fork'],
  [/save\./, 'save'],
  [/rewrite\.|diff\./, 'rewrite'],
  [/crash\./, 'crash'],
  [/load\./, 'load'],
  [/loop\.(poll|read|parse)/, 'read'],
  [/loop\.execute/, 'run'],
  [/loop\.write/, 'reply'],
  [/acl\./, 'permit'],
  [/tracking\.(on|off|remember|pass)/, 'track'],
  [/tracking\./, 'invalidate'],
  [/script\./, 'script'],
  [/multi\.|watch\./, 'transaction'],
  [/block\.wait/, 'wait'],
  [/block\./, 'wake'],
  [/pubsub\./, 'publish'],
  [/walk|scan\.|stream\.read/, 'walk'],
  [/geo\.|hll\.(estimate|cached|merge)|bitmap\.(count|find|get|readField|combine)/, 'compute'],
  [/^(value|companion)\/(?!lfu|trace)/, 'change'],
];

const nameBy = (rules: Rules, kind: string): ChapterName | undefined =>
  rules.find(([test]) => test.test(kind))?.[1];

export function chaptersOfSteps(steps: Step[]): Chapter[] {
  const chapters: Chapter[] = [];
  for (const [from, { target, kind }] of steps.entries()) {
    const name = nameBy(OF_STEPS, `${target.replace('expires', 'keys')}/${kind}`);
    if (name && name !== chapters.at(-1)?.name) chapters.push({ name, from });
  }
  return chapters;
}
