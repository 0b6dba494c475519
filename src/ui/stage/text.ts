import { catalogue } from '../text/language';

export const stageText = catalogue(
  {
    view: 'View',
    views: { key: 'Key', keyspace: 'Keyspace' },
    about: { key: 'How one key’s value is stored', keyspace: 'The hash table that holds all the keys' },
    pin: 'Pin',
    pinned: 'Pinned',
    pinHint: 'Pin this view, so that it does not follow your commands',
    unpinHint: 'Let the view follow your commands again',
    welcome: 'See what Redis does inside',
    welcomeBody:
      'This page runs a working Redis. Pick an example or type any command below, then step through it.',
    noSuchKey: (key: string) => `There is no key “${key}”`,
    emptyDatabase: (db: number) => `Database ${db} is empty`,
    invite: 'Write to a key in the console, or pick an example. Your run is kept.',
    noKeyChosen: 'No key is open',
    chooseKey: 'Choose one from the list of keys, or pick an example. Your run is kept.',
    absent: 'At this moment there is no such key.',
  },
  {
    view: '视图',
    views: { key: '键', keyspace: '键空间' },
    about: { key: '一个键的值如何存储', keyspace: '存放所有键的哈希表' },
    pin: '固定',
    pinned: '已固定',
    pinHint: '固定当前视图，不再跟随命令切换',
    unpinHint: '让视图重新跟随命令',
    welcome: '看清 Redis 内部的每一步',
    welcomeBody: '这个页面里运行着一个真正能用的 Redis。选一个示例，或在下方输入任意命令，然后逐步查看。',
    noSuchKey: (key) => `键“${key}”不存在`,
    emptyDatabase: (db) => `数据库 ${db} 是空的`,
    invite: '在控制台写入一个键，或选一个示例。当前记录会保留。',
    noKeyChosen: '还没有打开任何键',
    chooseKey: '从键列表中选一个，或选一个示例。当前记录会保留。',
    absent: '此刻这个键不存在。',
  },
);
