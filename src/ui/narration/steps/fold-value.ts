/** What became of a value, in a few words, when its steps are folded away in the Keyspace view. */
import type { Step, StepKind, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { bytes, count, entries, n, q } from './words';

type Clause = Catalogue<string>;
type Rule = (steps: Step[]) => Clause[];

function blockOf(steps: Step[]): string {
  const packed = steps.find(({ kind }) => kind.startsWith('listpack.'))?.frame;
  return (packed?.view === 'key' && packed.value?.release?.packed) || 'listpack';
}

/** Speaks if there are steps of this kind. It is given the last one's variables, and all of them. */
function when<K extends StepKind>(
  kind: K,
  say: (last: StepVars[K], all: StepVars[K][], block: string) => Clause,
): Rule {
  return (steps) => {
    const all = steps.filter((step) => step.kind === kind).map((step) => step.vars as StepVars[K]);
    const last = all.at(-1);
    return last ? [say(last, all, blockOf(steps))] : [];
  };
}

/** One member by its name, and several by their number. */
function withMembers(last: string, { length }: unknown[], say: (who: Clause) => Clause): Clause {
  return say(
    length === 1 ? catalogue(q(last), q(last)) : catalogue(`${n(length)} members`, ` ${n(length)} 个成员`),
  );
}

const CHANGES: Rule[] = [
  when('key.store', (v, all) =>
    all.length === 1
      ? catalogue(
          `store the value of ${q(v.key)} as ${v.encoding}`,
          `用 ${v.encoding} 编码保存${q(v.key)}的值`,
        )
      : catalogue(`store ${n(all.length)} values`, `保存 ${n(all.length)} 个值`),
  ),
  when('int.change', (v) => catalogue(`change the integer to ${v.to}`, `把整数改为 ${v.to}`)),
  when('listpack.remove', (_, all, block) => {
    const total = all.reduce((sum, v) => sum + v.entries, 0);
    return catalogue(`remove ${entries(total)} from the ${block}`, `从 ${block} 删除 ${n(total)} 个元素`);
  }),
  when('listpack.write', (_, { length }, block) =>
    catalogue(`write ${entries(length)} into the ${block}`, `向 ${block} 写入 ${n(length)} 个元素`),
  ),
  when('listpack.overwrite', (_, { length }, block) =>
    catalogue(`replace ${entries(length)} of the ${block}`, `替换 ${block} 的 ${n(length)} 个元素`),
  ),
  when('quicklist.dropNode', (_, { length }) =>
    catalogue(`free ${count(length, 'node')} of the quicklist`, `释放 quicklist 的 ${n(length)} 个节点`),
  ),
  when('intset.write', (v, all) =>
    withMembers(v.value, all, (who) => catalogue(`add ${who.en} to the intset`, `向 intset 加入${who.zh}`)),
  ),
  when('intset.remove', (v, all) =>
    withMembers(v.value, all, (who) =>
      catalogue(`remove ${who.en} from the intset`, `从 intset 删除${who.zh}`),
    ),
  ),
  when('convert.done', (v) =>
    catalogue(`convert the value from ${v.from} to ${v.to}`, `把编码从 ${v.from} 转成 ${v.to}`),
  ),
  when('field.expire', (_, { length }) =>
    catalogue(`delete ${count(length, 'expired field')}`, `删除 ${n(length)} 个过期字段`),
  ),
  ...(['field.place', 'field.index', 'field.persist'] as const).map((kind) =>
    when(kind, (_, { length }) => catalogue(`update ${count(length, 'field')}`, `更新 ${n(length)} 个字段`)),
  ),
  when('sds.write', (v) =>
    catalogue(`write ${bytes(v.count)} into the string`, `向字符串写入 ${n(v.count)} 字节`),
  ),
  when('skiplist.rescore', (v, all) =>
    withMembers(v.member, all, (who) => catalogue(`change the score of ${who.en}`, `修改${who.zh}的分值`)),
  ),
  when('skiplist.removed', (v, all) =>
    withMembers(v.member, all, (who) =>
      catalogue(`take ${who.en} out of the skiplist`, `从跳表摘下${who.zh}`),
    ),
  ),
  when('skiplist.height', (v, all) =>
    withMembers(v.member, all, (who) =>
      catalogue(`insert ${who.en} into the skiplist`, `向跳表插入${who.zh}`),
    ),
  ),
  when('key.free', (v, all) =>
    all.length === 1
      ? catalogue(`free the value of ${q(v.key)}`, `释放${q(v.key)}的值`)
      : catalogue(`free ${n(all.length)} values`, `释放 ${n(all.length)} 个值`),
  ),
];

const searches = (block: string): [string, Clause][] =>
  Object.entries({
    skiplist: catalogue('search the skiplist', '在跳表里查找'),
    quicklist: catalogue('walk the quicklist', '遍历 quicklist'),
    listpack: catalogue(`search the ${block}`, `在 ${block} 里查找`),
    intset: catalogue('search the intset', '在 intset 里查找'),
  });

export function valueClauses(steps: Step[]): Clause[] {
  const changes = CHANGES.flatMap((rule) => rule(steps));
  if (changes.length > 0) return changes;
  const walked = steps.map(({ vars }) => ('covers' in vars ? vars.covers : 0)).reduce((a, b) => a + b, 0);
  if (walked > 0)
    return [catalogue(`walk through ${count(walked, 'element')}`, `依次读出 ${n(walked)} 个元素`)];
  const search = searches(blockOf(steps)).find(([family]) =>
    steps.some(({ kind }) => kind.startsWith(`${family}.`)),
  );
  return search ? [search[1]] : [];
}
