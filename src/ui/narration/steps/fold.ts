/** One sentence for a run of side steps, such as the lookups that every command starts with. */
import type { Step } from '../../../world/api';
import { type Catalogue, catalogue, type Language } from '../../kit/text/language';
import { caption } from './caption';
import { valueClauses } from './fold-value';
import { capital, count, dictOf, entries, n, q } from './words';

type Clause = Catalogue<string>;

type Outcome = 'dict.absent' | 'dict.found' | 'dict.unlink' | 'dict.link';

/** Of a dict's steps, those that say what came of it. The weightiest speaks for a key. */
const OUTCOMES: Record<Outcome, { weight: number; say: (keys: Clause, dict: Clause) => Clause }> = {
  'dict.absent': {
    weight: 1,
    say: (keys, dict) =>
      catalogue(`look for ${keys.en} in ${dict.en} (not there)`, `在${dict.zh}里没找到${keys.zh}`),
  },
  'dict.found': {
    weight: 2,
    say: (keys, dict) => catalogue(`find ${keys.en} in ${dict.en}`, `在${dict.zh}里找到${keys.zh}`),
  },
  'dict.unlink': {
    weight: 3,
    say: (keys, dict) => catalogue(`remove ${keys.en} from ${dict.en}`, `从${dict.zh}删除${keys.zh}`),
  },
  'dict.link': {
    weight: 4,
    say: (keys, dict) => catalogue(`add ${keys.en} to ${dict.en}`, `把${keys.zh}加入${dict.zh}`),
  },
};
const isOutcome = (kind: Step['kind']): kind is Outcome => kind in OUTCOMES;
const NAMED_KEYS = 2;
const APART = new Set<Step['target']>(['clients', 'script', 'access', 'tracking', 'loop']);
/** Their steps are spoken of only in a fold that has nothing else to tell. */
const RESOURCES = new Set<Step['target']>(['expiry', 'eviction', 'memory', 'disk']);

/** In the order in which they first came about. */
function outcomes(steps: Step[], dict: Clause): Map<Outcome, Clause> {
  const byKey = new Map<string, Outcome>();
  for (const { kind, vars } of steps) {
    if (!isOutcome(kind) || !('key' in vars)) continue;
    const known = byKey.get(vars.key);
    if (known && OUTCOMES[known].weight >= OUTCOMES[kind].weight) continue;
    byKey.delete(vars.key);
    byKey.set(vars.key, kind);
  }
  const keysOf = (kind: Outcome): Clause => {
    const keys = [...byKey].filter(([, outcome]) => outcome === kind).map(([key]) => q(key));
    if (keys.length <= NAMED_KEYS) return catalogue(keys.join(' and '), keys.join('和'));
    return catalogue(`${keys[0]} and ${n(keys.length - 1)} more`, `${keys[0]}等 ${n(keys.length)} 项`);
  };
  return new Map([...new Set(byKey.values())].map((kind) => [kind, OUTCOMES[kind].say(keysOf(kind), dict)]));
}

/** How far the dict's rehash got, if it has one. */
function rehashNews(steps: Step[]): Clause | null {
  const start = steps.findLast((step) => step.kind === 'dict.grow' || step.kind === 'dict.shrink');
  const done = steps.findLast((step) => step.kind === 'rehash.done');
  if (start && !(done && steps.indexOf(done) > steps.indexOf(start))) {
    const { from, to } = start.vars;
    return catalogue(
      `starts a rehash from ${n(from)} to ${count(to, 'bucket')}`,
      `开始 rehash（${n(from)} → ${n(to)} 个桶）`,
    );
  }
  if (done) return catalogue('finishes its rehash', '完成了 rehash');
  const moved = steps.filter((step) => step.kind === 'rehash.move').length;
  if (moved > 0)
    return catalogue(`moves ${entries(moved)} for its rehash`, `顺带为 rehash 搬了 ${n(moved)} 个节点`);
  return steps.some((step) => step.kind === 'rehash.skip')
    ? catalogue('takes its rehash past some empty buckets', '顺带让 rehash 跳过了一些空桶')
    : null;
}

function dictClauses(steps: Step[], dict: Clause): Clause[] {
  const told = outcomes(steps, dict);
  const done = [...told.values()];
  const scanned = steps.filter((step) => step.kind === 'scan.visit').length;
  if (scanned > 0) {
    done.unshift(
      catalogue(`scan ${count(scanned, 'bucket')} of ${dict.en}`, `遍历${dict.zh}的 ${n(scanned)} 个桶`),
    );
  }
  const news = rehashNews(steps);
  if (!news) return done;
  // Only a change can start a rehash.
  const cause = told.get('dict.link') ?? told.get('dict.unlink') ?? done.at(-1);
  return cause
    ? done.with(done.indexOf(cause), catalogue(`${cause.en}, which ${news.en}`, `${cause.zh}，${news.zh}`))
    : [catalogue(`${dict.en} ${news.en}`, `${dict.zh}${news.zh}`)];
}

function deadlineClauses(steps: Step[], kind: 'key.expire' | 'key.deadline'): Clause[] {
  const step = steps.find((each) => each.kind === kind);
  if (step?.kind === 'key.expire') {
    return [catalogue(`notice that ${q(step.vars.key)} has expired`, `发现${q(step.vars.key)}已过期`)];
  }
  return step ? [catalogue('record the deadline', '记下过期时刻')] : [];
}

function evictionClauses(steps: Step[]): Clause[] {
  const victims = steps.filter((step) => step.kind === 'evict.victim').length;
  if (victims === 0) return [];
  return [catalogue(`evict ${count(victims, 'key')} to make room`, `淘汰 ${n(victims)} 个键腾出空间`)];
}

export function foldCaption(steps: Step[], language: Language): string {
  const targets = [...new Set(steps.map((step) => step.target))].filter((target) => !RESOURCES.has(target));
  // In the Key view, what a transaction or a script is about to do says more than the lookups that follow.
  const occasion = steps.findLast((step) => APART.has(step.target));
  if (occasion) return caption(occasion, language);
  const clauses = targets.flatMap((target) => {
    const own = steps.filter((step) => step.target === target);
    return [...valueClauses(own), ...(own[0] ? dictClauses(own, dictOf(own[0])) : [])];
  });
  const said = [
    ...evictionClauses(steps),
    ...deadlineClauses(steps, 'key.expire'),
    ...clauses,
    ...deadlineClauses(steps, 'key.deadline'),
  ].map((clause) => clause[language]);

  const last = steps.at(-1);
  if (said.length === 0) return last ? caption(last, language) : '';
  if (last?.kind === 'trace.rest') said.push(catalogue('and so on', '等等')[language]);
  return language === 'en' ? `${capital(said.join('; '))}.` : `${said.join('；')}。`;
}
