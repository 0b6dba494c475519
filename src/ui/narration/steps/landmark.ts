import type { Landmark } from '../../../world/api';
import { type Catalogue, catalogue, type Language } from '../../kit/text/language';
import { n, q } from './words';

function dictName({ target, key }: Extract<Landmark, { target: unknown }>): Catalogue<string> {
  if (key !== null) return catalogue(q(key), q(key));
  return target === 'expires' ? catalogue('expires dict', '过期字典') : catalogue('keyspace', '键空间');
}

function describe(landmark: Landmark): Catalogue<string> {
  switch (landmark.kind) {
    case 'rehashStart': {
      const { en, zh } = dictName(landmark);
      const sizes = `${n(landmark.from)} → ${n(landmark.to)}`;
      return catalogue(`${en} rehash starts: ${sizes} buckets`, `${zh}开始 rehash：${sizes} 个桶`);
    }
    case 'rehashEnd': {
      const { en, zh } = dictName(landmark);
      return catalogue(
        `${en} rehash done: ${n(landmark.size)} buckets`,
        `${zh}完成 rehash：${n(landmark.size)} 个桶`,
      );
    }
    case 'conversion': {
      const change = `${landmark.from} → ${landmark.to}`;
      return catalogue(`${q(landmark.key)} converted: ${change}`, `${q(landmark.key)}编码转换：${change}`);
    }
    case 'expiry':
      if (landmark.field !== undefined)
        return catalogue(
          `${q(landmark.field)} of ${q(landmark.key)} expired`,
          `${q(landmark.key)}的字段${q(landmark.field)}已过期`,
        );
      return catalogue(`${q(landmark.key)} expired`, `${q(landmark.key)}已过期`);
    case 'eviction':
      return catalogue(`${q(landmark.key)} evicted`, `${q(landmark.key)}被淘汰`);
    case 'defrag':
      return catalogue(
        `defragmentation starts: ${n(landmark.percent)}% wasted`,
        `开始碎片整理：碎片占 ${n(landmark.percent)}%`,
      );
    case 'fork':
      return catalogue('forked a child process', 'fork 出一个子进程');
    case 'childDone':
      if (landmark.purpose === 'rdb')
        return landmark.ok
          ? catalogue('snapshot saved', '快照已保存')
          : catalogue('snapshot failed', '快照保存失败');
      return landmark.ok
        ? catalogue('AOF rewritten', 'AOF 重写完成')
        : catalogue('AOF rewrite failed', 'AOF 重写失败');
  }
}

/** A few words, for a mark on a console line or the reason that the clock holds. */
export function describeLandmark(landmark: Landmark, language: Language): string {
  return describe(landmark)[language];
}
