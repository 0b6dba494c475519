import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const deadlinesText = catalogue(
  {
    forms: {
      listpackex: () => 'listpackex: the soonest deadline comes first',
      list: (n: number) => `${plural(n, 'deadline')} in a list: soonest first`,
      tree: (n: number, groups: number) =>
        `${plural(n, 'deadline')} in a tree: ${plural(groups, 'bucket')} by time`,
      single: () => 'One deadline: the index is one pointer',
      vector: (n: number) => `${plural(n, 'deadline')} in a vector: soonest first`,
      windows: (n: number, groups: number) =>
        `${plural(n, 'deadline')} in a tree: ${plural(groups, 'window')} of time`,
    },
    widened: 'Each field gets a time: 0 means none',
    due: (field: string, time: string) => `${field} expires in ${time}`,
    persists: (field: string) => `${field} has no deadline`,
    filed: 'The database notes this hash',
    hidden: (field: string) => `${field} has expired: hidden, but still here`,
    deleted: {
      lazy: (field: string) => `${field} has expired: the lookup deletes it`,
      active: (field: string) => `${field} has expired: the cron deletes it`,
    },
    index: 'index',
    from: (time: string) => `from ${time}`,
    until: (time: string) => `before ${time}`,
    now: 'now',
    others: 'not indexed',
    entries: ['field', 'value', 'time'],
    moreRows: (n: number) => `${count(n)} more not shown`,
    none: 'no TTL',
    expired: 'expired',
    more: (n: number) => `${plural(n, 'field')} not shown`,
  },
  {
    forms: {
      listpackex: () => 'listpackex：最早过期的排在最前',
      list: (n) => `${count(n)} 个过期时间排成链表：最早的在前`,
      tree: (n, groups) => `${count(n)} 个过期时间放在树里：按时间分成 ${count(groups)} 个桶`,
      single: () => '只有一个过期时间：索引就是一个指针',
      vector: (n) => `${count(n)} 个过期时间排成数组：最早的在前`,
      windows: (n, groups) => `${count(n)} 个过期时间放在树里：分成 ${count(groups)} 个时间窗口`,
    },
    widened: '每个字段多了一项时间：0 表示不过期',
    due: (field, time) => `${field} 将在 ${time}后过期`,
    persists: (field) => `${field} 不会过期`,
    filed: '数据库记下这个哈希',
    hidden: (field) => `${field} 已过期：读不到，但还在`,
    deleted: {
      lazy: (field) => `${field} 已过期：查找时顺手删除`,
      active: (field) => `${field} 已过期：由定时任务删除`,
    },
    index: '索引',
    from: (time) => `${time}起`,
    until: (time) => `${time}之前`,
    now: '现在',
    others: '不在索引里',
    entries: ['字段', '值', '时间'],
    moreRows: (n) => `另有 ${count(n)} 个未显示`,
    none: '不过期',
    expired: '已过期',
    more: (n) => `省略 ${count(n)} 个字段`,
  },
);
