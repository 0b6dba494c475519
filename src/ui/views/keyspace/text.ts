import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const keyspaceText = catalogue(
  {
    database: (db: number) => `Database ${db}`,
    keys: (n: number) => plural(n, 'key'),
    expiring: (n: number) => `${count(n)} with a deadline`,
    slot: (slot: number, tables: number) => `slot ${slot}’s table, of ${count(tables)}`,
    otherSlot: (slot: number) => ` (slot ${slot} drawn)`,
    load: 'load factor',
    filled: (share: number) => `${Math.round(share * 100)}% full`,
    rehashing: 'rehashing',
    diagram: (db: number, keys: number) => `The hash tables of database ${db}, with ${plural(keys, 'key')}`,
    pages: { keys: 'buckets', expires: 'expires' },
  },
  {
    database: (db) => `数据库 ${db}`,
    keys: (n) => `${count(n)} 个键`,
    expiring: (n) => `${count(n)} 个设有过期时间`,
    slot: (slot, tables) => `共 ${count(tables)} 张表，这是槽 ${slot} 的`,
    otherSlot: (slot) => `（图中是槽 ${slot}）`,
    load: '负载因子',
    filled: (share) => `填充率 ${Math.round(share * 100)}%`,
    rehashing: '正在 rehash',
    diagram: (db, keys) => `数据库 ${db} 的哈希表，共 ${count(keys)} 个键`,
    pages: { keys: '桶', expires: '过期字典' },
  },
);
