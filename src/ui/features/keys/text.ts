import { formatCount, type roughDuration } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';

const CHINESE_UNITS = { s: '秒', min: '分钟', h: '小时', d: '天' };

export const keysText = catalogue(
  {
    keys: 'Keys',
    database: 'Database',
    filter: 'Filter keys',
    none: 'No keys yet.',
    stopped: 'The server is stopped.',
    noMatch: 'No key matches.',
    partial: (shown: number, total: number) => `${shown} of ${formatCount(total)} keys shown`,
    moreMayMatch: 'More keys may match. A whole name is always found.',
    sampled: 'Estimated from five elements, as MEMORY USAGE does. The Memory view measures them all.',
    ttl: 'Time to live',
    left: ({ amount, unit }: ReturnType<typeof roughDuration>) => `${formatCount(amount)} ${unit}`,
    expired: 'expired',
    expiredHint: 'Its time is up, but no command has looked it up yet.',
    settings: 'Changed settings',
    default: (value: string) => `(default ${value})`,
    restore: (name: string) => `Restore ${name}`,
    restoreAll: 'Restore all',
  },
  {
    keys: '键',
    database: '数据库',
    filter: '筛选键',
    sampled: '和 MEMORY USAGE 一样，按 5 个元素估算。“内存”视图会逐个统计。',
    none: '还没有键。',
    stopped: '服务器已停止。',
    noMatch: '没有匹配的键。',
    partial: (shown, total) => `共 ${formatCount(total)} 个键，显示 ${shown} 个。`,
    moreMayMatch: '可能还有更多匹配。输入完整键名一定能找到。',
    ttl: '剩余生存时间',
    left: ({ amount, unit }) => `${formatCount(amount)} ${CHINESE_UNITS[unit]}`,
    expired: '已过期',
    expiredHint: '已到期，但还没有命令访问过它。',
    settings: '改过的配置',
    default: (value) => `（默认 ${value}）`,
    restore: (name) => `恢复 ${name}`,
    restoreAll: '全部恢复',
  },
);
