/** What is said while nothing happens. */
import { duration } from '../../kit/drawing/format';
import type { Language } from '../../kit/text/language';
import type { Wait } from '../../state/patience';
import type { Namer } from '../../../narrative/names';

export function describeWait({ what, has, of = 0, ...wait }: Wait, name: Namer, language: Language): string {
  const [who, about] = [name(wait.who), name(wait.about)];
  const left = duration(Math.ceil((wait.left ?? 0) / 1e6) * 1000, language);
  const [waited, limit] = [Math.floor((of - (wait.left ?? 0)) / 1e6), of / 1e6];
  const words: Record<Wait['what'], [en: string, zh: string]> = {
    silence: [
      `${about} is silent. ${who} has waited ${waited} of ${limit} s.`,
      `${about} 没有回应。${who} 已等了 ${waited} 秒，时限是 ${limit} 秒。`,
    ],
    votes: [`${who} is short of votes. It gives up in ${left}.`, `${who} 的票数不够，再过 ${left}就会放弃。`],
    promotion: [
      `${who} waits for ${about} to become the master. It gives up in ${left}.`,
      `${who} 在等 ${about} 成为主节点，再过 ${left}就会放弃。`,
    ],
    retry: [
      `${about} is down, and nobody leads a failover. No Sentinel may stand again for ${left}.`,
      `${about} 已下线，却没有哨兵领头做故障转移。还要等 ${left}才有哨兵能再次参选。`,
    ],
    replTimeout: [
      `${who} hears nothing from ${about}. It keeps the connection until repl-timeout runs out.`,
      `${who} 收不到 ${about} 的消息。在 repl-timeout 到期之前，它会一直保留连接。`,
    ],
    quorum: [
      `${who} holds ${about} to be down, but has ${has} of the ${of} Sentinels that must agree. It waits for another.`,
      `${who} 认为 ${about} 已下线，但需要 ${of} 个哨兵同意，现在只有 ${has} 个。它在等其他哨兵。`,
    ],
    majority: [
      `${who} reaches ${has} of the ${of} masters that must agree. Nobody can replace ${about} until more are back.`,
      `需要 ${of} 个主节点同意，${who} 只能联系上 ${has} 个。在更多主节点恢复之前，谁也无法接替 ${about}。`,
    ],
    noReplica: [
      `${about} has no replica to take over. Its slots wait for it to come back.`,
      `${about} 没有可以接替它的从节点，它的槽只能等它恢复。`,
    ],
    unwatched: [
      `${about} is down, and no Sentinel watches it. ${who} waits until you promote it or bring ${about} back.`,
      `${about} 已下线，又没有哨兵监控。除非你提升 ${who} 或恢复 ${about}，否则 ${who} 会一直等下去。`,
    ],
  };
  return words[what][language === 'en' ? 0 : 1];
}
