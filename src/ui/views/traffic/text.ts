import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const trafficText = catalogue(
  {
    traffic: 'Traffic',
    about: 'A client in the background that uses Redis as a cache: when a GET misses, it SETs the key.',
    fields: {
      rate: 'Requests a second',
      keys: 'Distinct keys',
      reads: 'Reads, %',
      size: 'Value, bytes',
      ttl: 'TTL, seconds',
      jitter: 'Jitter, seconds',
    },
    access: 'Access',
    accesses: { zipf: 'A few are hot (Zipf)', uniform: 'All alike', scan: 'One after another' },
    prefix: 'Prefix',
    start: 'Start',
    stop: 'Stop',
    clock: 'It runs while the clock does.',
    counts: (replies: number, errors: number) =>
      `${plural(replies, 'reply', 'replies')}, ${plural(errors, 'error')} since it started`,
    slowest: 'Slowest reply',
    inLast: (figure: string, seconds: number) => `${figure} in the last ${seconds} s`,
    inSecond: (figure: string, time: string) => `${figure} in the second to ${time}`,
    noReplies: 'No replies lately. Start some traffic.',
  },
  {
    traffic: '流量',
    about: '一个在后台把 Redis 当缓存用的客户端：GET 未命中时，就 SET 这个键。',
    fields: {
      rate: '每秒请求数',
      keys: '键的个数',
      reads: '读请求占比（%）',
      size: '值的字节数',
      ttl: 'TTL（秒）',
      jitter: '随机抖动（秒）',
    },
    access: '访问方式',
    accesses: { zipf: '少数是热点（Zipf）', uniform: '均匀随机', scan: '依次扫描' },
    prefix: '前缀',
    start: '启动',
    stop: '停止',
    clock: '时钟走动时才会发出请求。',
    counts: (replies, errors) => `启动以来 ${count(replies)} 个回复，${count(errors)} 个错误`,
    slowest: '最慢的回复',
    inLast: (figure, seconds) => `${figure}（最近 ${seconds} 秒）`,
    inSecond: (figure, time) => `${figure}（${time} 之前的一秒）`,
    noReplies: '最近没有请求，可以启动流量。',
  },
);
