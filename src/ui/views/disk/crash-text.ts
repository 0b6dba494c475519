import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const crashText = catalogue(
  {
    lost: (lost: number): string =>
      lost === 0
        ? 'No acknowledged write was lost'
        : `${plural(lost, 'acknowledged write')} ${lost === 1 ? 'was' : 'were'} lost`,
    says: {
      how: { kill: 'Killed', power: 'Power cut', shutdown: 'Shut down', error: 'Exited' },
      ended: (how: string, lost: number) => `${how}: ${lost === 0 ? 'no write' : plural(lost, 'write')} lost`,
      refused: 'The server will not start',
      empty: 'It came back empty',
    },
    how: {
      kill: (at: string) => `killed at ${at}`,
      power: (at: string) => `the power was cut at ${at}`,
      shutdown: (at: string) => `shut down at ${at}`,
      error: (at: string) => `exited on an error at ${at}`,
    },
    startedEmpty: 'It started empty, beside a snapshot',
    running: 'running again',
    stopped: 'the server is down',
    lastWrites: 'The last writes',
    replied: (writes: number) => `${count(writes)} acknowledged in all`,
    noWrites: 'That process had taken no writes',
    fates: { kept: '✓ kept', lost: '✕ lost', unanswered: 'no reply' },
    cache: {
      own: 'The lost ones were only in the process’s memory.',
      kept: 'The page cache outlives the process.',
      clean: 'Nothing was waiting in the page cache.',
    },
    dropped: (size: string) => `lost ${size} that had not been synced`,
    torn: (size: string) => `and kept the first ${size} of a write that was cut short`,
    partlyTorn: (whole: string, torn: string) => `and kept ${whole} of whole commands and ${torn} torn`,
    restart: 'restart',
    recovery: 'Recovery',
    down: 'Press Restart to see what comes back',
    sources: { aof: 'Load the AOF', rdb: 'Load the snapshot', none: 'Nothing to load' },
    reasons: {
      aof: 'since appendonly is on',
      rdb: 'since appendonly is off',
      none: 'the server starts empty',
    },
    ignoredRdb: 'appendonly is on, so the RDB file is not read',
    held: (keys: number, commands: number, size: string) =>
      [keys > 0 && plural(keys, 'key'), commands > 0 && plural(commands, 'command'), size]
        .filter(Boolean)
        .join(' · '),
    trimmed: (commands: number, size: string) =>
      `${plural(commands, 'command')} · a torn end of ${size} cut off`,
    refusals: {
      missing: 'No start: a file is missing',
      corrupt: 'No start: damaged',
      truncated: 'No start: cut short',
      notLast: 'No start: an earlier file is cut short',
      full: 'No start: the disk is full',
    },
    at: (offset: number) => ` at ${count(offset)}`,
    loading: 'Loading',
    ready: (keys: number) => `Ready, with ${plural(keys, 'key')}`,
    expired: (keys: number): string =>
      keys > 0 ? `${count(keys)} had expired` : 'clients can connect again',
  },
  {
    lost: (lost) => (lost === 0 ? '已确认的写入一条也没丢' : `丢失了 ${count(lost)} 条已确认的写入`),
    says: {
      how: { kill: '进程被杀', power: '断电', shutdown: '正常关闭', error: '出错退出' },
      ended: (how, lost) => `${how}：${lost === 0 ? '写入一条也没丢' : `丢了 ${count(lost)} 条写入`}`,
      refused: '服务器无法启动',
      empty: '重启之后是空的',
    },
    how: {
      kill: (at) => `进程在 ${at} 被杀死`,
      power: (at) => `${at} 断电`,
      shutdown: (at) => `${at} 正常关闭`,
      error: (at) => `${at} 因错误退出`,
    },
    startedEmpty: '快照还在，服务器却是空的',
    running: '已重新运行',
    stopped: '服务器已停止',
    lastWrites: '最后几次写入',
    replied: (writes) => `共确认了 ${count(writes)} 次`,
    noWrites: '上一个进程没有收到过写入',
    fates: { kept: '✓ 还在', lost: '✕ 丢失', unanswered: '未回复' },
    cache: {
      own: '丢失的写入当时只在进程的内存里。',
      kept: '进程结束了，页缓存还在。',
      clean: '页缓存里没有等待落盘的内容。',
    },
    dropped: (size) => `丢掉了尚未刷盘的 ${size}`,
    torn: (size) => `末尾留下 ${size} 写到一半的内容`,
    partlyTorn: (whole, torn) => `留下 ${whole} 完整的命令和 ${torn} 残缺的结尾`,
    restart: '重启',
    recovery: '恢复',
    down: '点击“重启”，看看能恢复什么',
    sources: { aof: '加载 AOF', rdb: '加载快照', none: '没有可加载的文件' },
    reasons: { aof: '因为 appendonly 已开启', rdb: '因为 appendonly 未开启', none: '服务器以空库启动' },
    ignoredRdb: 'appendonly 已开启，所以不读 RDB 文件',
    held: (keys, commands, size) =>
      [keys > 0 && `${count(keys)} 个键`, commands > 0 && `${count(commands)} 条命令`, size]
        .filter(Boolean)
        .join(' · '),
    trimmed: (commands, size) => `${count(commands)} 条命令 · 截掉了末尾残缺的 ${size}`,
    refusals: {
      missing: '无法启动：缺少文件',
      corrupt: '无法启动：文件损坏',
      truncated: '无法启动：文件不完整',
      notLast: '无法启动：较早的文件不完整',
      full: '无法启动：磁盘已满',
    },
    at: (offset) => `（偏移 ${count(offset)}）`,
    loading: '正在加载',
    ready: (keys) => `已就绪，共 ${count(keys)} 个键`,
    expired: (keys) => (keys > 0 ? `有 ${count(keys)} 个键已过期` : '客户端可以重新连接'),
  },
);
