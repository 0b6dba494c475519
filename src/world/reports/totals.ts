/** What has become of the requests of `:app` and `:traffic`. */
import { appFailure } from '../../narrative/app-failures';
import { count } from '../../narrative/numbers';
import type { Localized, Output } from '../api';
import { say } from '../common/localized';
import type { Fleet } from '../network';
import type { Load } from '../workload/load';

/** A count, and what it is of. One that is null is left out. */
type Part = [amount: number, en: string, zh: string] | null;

function listed(...parts: Part[]): Localized {
  const given = parts.filter((part) => part !== null);
  return say(
    given.map(([amount, en]) => `${count(amount)} ${en}`).join(', '),
    given.map(([amount, , zh]) => `${zh} ${count(amount)}`).join('，'),
  );
}

export function appTotals({ chronicle }: Fleet): Output[] {
  const { app } = chronicle.present;
  if (!app) return [];
  const { acknowledged, refused, unanswered, lost, doomed, lastError } = app.ledger;
  const waiting = app.written - acknowledged - refused - unanswered;
  const fates = listed(
    [acknowledged, 'acknowledged', '已确认'],
    [refused, 'refused', '被拒绝'],
    [unanswered, 'unanswered', '无回复'],
    waiting > 0 ? [waiting, 'still waiting', '仍在等待'] : null,
  );
  const lines = [
    say(`Writes: ${fates.en}.`, `写入：${fates.zh}。`),
    say(`Acknowledged and lost: ${count(lost)}.`, `已确认却丢失：${count(lost)}。`),
    doomed > 0 &&
      say(
        `Another node holds ${count(doomed)} of those until it is resynchronised.`,
        `其中 ${count(doomed)} 条还留在别的节点上，重新同步后就没有了。`,
      ),
    lastError !== null && say(`Last error: ${lastError}`, `最近的错误：${appFailure(lastError, 'zh')}`),
  ].filter((line) => line !== false);
  return lines.map((text) => ({ kind: 'help', text }));
}

export function trafficTotals(loads: Load[]): Output[] {
  return loads.map(({ counts: { replies, hits, misses, errors, lost }, workload: { prefix } }) => {
    const { en, zh } = listed(
      [replies, 'replies', '回复'],
      [hits, 'hits', '命中'],
      [misses, 'misses', '未命中'],
      [errors, 'errors', '错误'],
      [lost, 'unanswered', '无回复'],
    );
    const ratio = hits + misses > 0 && `${((100 * hits) / (hits + misses)).toFixed(1)}%`;
    const text = say(
      `Traffic on ${prefix}*: ${en}.${ratio ? ` Hit ratio ${ratio}.` : ''}`,
      `${prefix}* 的流量：${zh}。${ratio ? `命中率 ${ratio}。` : ''}`,
    );
    return { kind: 'help', text };
  });
}
