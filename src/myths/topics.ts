import type { Localized } from '../world/api';
import type { Claim } from './claim';
import { COMMANDS } from './commands';
import { DISTRIBUTED } from './distributed';
import { MEMORY } from './memory';
import { PERSISTENCE } from './persistence';
import { STRUCTURES } from './structures';

export const TOPICS: { title: Localized; claims: Claim[] }[] = [
  { title: { en: 'Data structures', zh: '数据结构' }, claims: STRUCTURES },
  { title: { en: 'Expiry, eviction and memory', zh: '过期、淘汰与内存' }, claims: MEMORY },
  { title: { en: 'Persistence and replication', zh: '持久化与主从复制' }, claims: PERSISTENCE },
  { title: { en: 'Sentinel, Cluster and locks', zh: '哨兵、集群与分布式锁' }, claims: DISTRIBUTED },
  { title: { en: 'Commands and settings', zh: '命令与配置' }, claims: COMMANDS },
];

export const CLAIMS = TOPICS.flatMap(({ claims }) => claims);
