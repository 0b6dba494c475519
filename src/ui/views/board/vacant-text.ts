import { catalogue } from '../../kit/text/language';

export const vacantText = catalogue(
  {
    noSuchKey: (key: string) => `There is no key “${key}”`,
    emptyDatabase: (db: number) => `Database ${db} is empty`,
    invite: 'Write to a key in the console, or pick an example. Your run is kept.',
    noKeyChosen: 'No key is open.',
    missing: 'There is no such key.',
    seeKeyspace: 'See the keyspace',
    absent: 'At this moment there is no such key.',
  },
  {
    noSuchKey: (key) => `键“${key}”不存在`,
    emptyDatabase: (db) => `数据库 ${db} 是空的`,
    invite: '在控制台写入一个键，或选一个示例。当前记录会保留。',
    noKeyChosen: '还没有打开任何键。',
    missing: '这个键不存在。',
    seeKeyspace: '查看键空间',
    absent: '此刻这个键不存在。',
  },
);
