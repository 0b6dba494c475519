import { term } from './definition';

export const SENTINEL_TERMS = {
  sdown: term(
    [
      ['SDOWN', 'subjectively down'],
      'One Sentinel’s own opinion that a node is down: no good reply to PING for down-after-milliseconds. The fault may be in the node, or in the way to it.',
    ],
    [
      ['主观下线', 'SDOWN'],
      '单个哨兵自己的判断：PING 超过 down-after-milliseconds 没有得到有效回复。问题可能出在节点，也可能出在通往它的网络。',
    ],
  ),
  odown: term(
    [
      ['ODOWN', 'objectively down'],
      'A Sentinel holds the master SDOWN, and has heard that a quorum of Sentinels do. Only then does it stand for leader.',
    ],
    [
      ['客观下线', 'ODOWN'],
      '哨兵自己已判定主节点主观下线，并且得知持相同看法的哨兵达到了 quorum。到这一步它才会参选。',
    ],
  ),
  quorum: term(
    [
      ['quorum'],
      'How many Sentinels must hold the master down for ODOWN: the last number of “sentinel monitor”. A leader also needs a majority, however low the quorum is.',
    ],
    [
      ['quorum', '法定人数'],
      '判定客观下线所需的哨兵数，即 sentinel monitor 的最后一个参数。无论它多小，选出领头哨兵都还需要多数票。',
    ],
  ),
  majority: term(
    [
      ['majority'],
      'More than half of all the voters, counting those that are down. Two majorities always share a voter, so one epoch cannot have two winners.',
    ],
    [
      ['多数票'],
      '超过全部投票者的半数，已下线的也计入总数。任意两个多数必有交集，所以一个纪元不会有两个胜者。',
    ],
  ),
  tilt: term(
    [
      ['TILT'],
      'A Sentinel that finds over 2 s between two of its own ticks distrusts its timers. For 30 s it goes on pinging and voting, but declares nothing down and starts nothing.',
    ],
    [
      ['TILT'],
      '哨兵发现自己两次定时任务的间隔超过 2 秒，就不再相信自己的计时。此后 30 秒它照常 PING 和投票，但不判定下线，也不发起任何操作。',
    ],
  ),
  splitBrain: term(
    [
      ['split brain'],
      'Two nodes accept writes as the master of the same data. When they meet again, one becomes a replica and loses what only it had.',
    ],
    [
      ['脑裂'],
      '两个节点同时以主节点的身份接受同一份数据的写入。网络恢复后，其中一个变成从节点，只存在于它上面的写入随之丢失。',
    ],
  ),
};
