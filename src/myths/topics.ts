import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Localized } from '../world/api';
import type { Claim } from './claim';
import { COMMANDS } from './commands';
import { DISTRIBUTED } from './distributed';
import { MEMORY } from './memory';
import { PERSISTENCE } from './persistence';
import { STRUCTURES } from './structures';

const lotOf = ({ id }: Claim): string => bytesToHex(sha1(utf8ToBytes(id)));

/** The same order for everyone, in which a claim's place says nothing of its answer. */
const mixed = (claims: Claim[]): Claim[] => claims.toSorted((a, b) => (lotOf(a) < lotOf(b) ? -1 : 1));

export const TOPICS: { title: Localized; claims: Claim[] }[] = [
  { title: { en: 'Data structures', zh: '数据结构' }, claims: mixed(STRUCTURES) },
  { title: { en: 'Expiry, eviction and memory', zh: '过期、淘汰与内存' }, claims: mixed(MEMORY) },
  { title: { en: 'Persistence and replication', zh: '持久化与主从复制' }, claims: mixed(PERSISTENCE) },
  { title: { en: 'Sentinel, Cluster and locks', zh: '哨兵、集群与分布式锁' }, claims: mixed(DISTRIBUTED) },
  { title: { en: 'Commands and settings', zh: '命令与配置' }, claims: mixed(COMMANDS) },
];

export const CLAIMS = TOPICS.flatMap(({ claims }) => claims);
