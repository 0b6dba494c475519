import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const rewriteText = catalogue(
  {
    says: {
      writing: 'Each key is written once, as it is',
      written: 'The new log is not yet in use',
      failed: 'It failed, and the old log stays',
      installed: (before: string, after: string) => `Rewritten: ${before} → ${after}`,
      first: (size: string) => `The first log has ${size}`,
    },
    old: 'Old log',
    fresh: 'New log',
    inUse: 'in use',
    deleted: 'deleted',
    otherKeys: (keys: number) => `+${plural(keys, 'key')}`,
    unread: (size: string) => `${size} not drawn`,
    more: (commands: number, orMore: boolean) => `${count(commands)}${orMore ? '+' : ''} more`,
    fates: { rdb: 'one RDB record', gone: 'nothing', unknown: 'once, if it exists' },
    toCome: 'to come',
    since: 'since the fork',
    noCommands: 'It has no command for any key.',
    noLog: 'There was no log.',
    keys: (written: number, keys: number) => `${count(written)} of ${plural(keys, 'key')}`,
  },
  {
    says: {
      writing: '每个键只按现状写一次',
      written: '新日志已写好，尚未启用',
      failed: '重写失败，继续使用旧日志',
      installed: (before, after) => `重写完成：${before} → ${after}`,
      first: (size) => `第一份日志有 ${size}`,
    },
    old: '旧日志',
    fresh: '新日志',
    inUse: '使用中',
    deleted: '已删除',
    otherKeys: (keys) => `另 ${count(keys)} 个键`,
    unread: (size) => `${size} 未画出`,
    more: (commands, orMore) => `${orMore ? '至少' : ''}还有 ${count(commands)} 条`,
    fates: { rdb: '一条 RDB 记录', gone: '什么也不写', unknown: '还在就写一次' },
    toCome: '还没写到',
    since: 'fork 之后的写入',
    noCommands: '里面没有针对任何键的命令。',
    noLog: '此前没有日志。',
    keys: (written, keys) => `已写 ${count(written)} / ${count(keys)} 个键`,
  },
);
