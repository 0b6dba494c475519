import { catalogue } from '../../kit/text/language';

export const vacantText = catalogue(
  {
    welcome: 'See what Redis does inside',
    welcomeBody:
      'This page runs a working Redis. Pick an example or type any command below, then step through it.',
    noSuchKey: (key: string) => `There is no key “${key}”`,
    emptyDatabase: (db: number) => `Database ${db} is empty`,
    invite: 'Write to a key in the console, or pick an example. Your run is kept.',
    noKeyChosen: 'No key is open.',
    missing: 'There is no such key.',
    seeKeyspace: 'See the keyspace',
    absent: 'At this moment there is no such key.',
  },
  {
    welcome: '看清 Redis 内部的每一步',
    welcomeBody: '这个页面里运行着一个真正能用的 Redis。选一个示例，或在下方输入任意命令，然后逐步查看。',
    noSuchKey: (key) => `键“${key}”不存在`,
    emptyDatabase: (db) => `数据库 ${db} 是空的`,
    invite: '在控制台写入一个键，或选一个示例。当前记录会保留。',
    noKeyChosen: '还没有打开任何键。',
    missing: '这个键不存在。',
    seeKeyspace: '查看键空间',
    absent: '此刻这个键不存在。',
  },
);
