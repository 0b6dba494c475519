/** What the world says of crashes and restarts. */
import { count, type Localized, number, say } from '../localized';

const SOURCES = { aof: say('the AOF', ' AOF '), rdb: say('the snapshot', '快照') };

export const OPERATOR = {
  noSuchNode: (asked: number, port: number): Localized =>
    say(
      `There is no node on port ${asked}. The only one is on ${port}.`,
      `${asked} 端口上没有节点，唯一的节点在 ${port} 端口。`,
    ),
  notRunning: say(
    'The server is not running. :restart starts it.',
    '服务器没有在运行。输入 :restart 可以启动它。',
  ),
  kill: say(
    'The process was killed. The page cache is unharmed. :restart starts the server again.',
    '进程已被杀死，页缓存不受影响。输入 :restart 可重新启动。',
  ),
  power: say(
    'The power is off, and all that was not synced is gone. :restart starts the server again.',
    '已断电，尚未同步到磁盘的内容全部丢失。输入 :restart 可重新启动。',
  ),
  lost: (lost: number, acknowledged: number): Localized =>
    say(
      `Acknowledged writes lost: ${number(lost)} of ${number(acknowledged)}.`,
      `已确认的 ${number(acknowledged)} 次写入中，丢失了 ${number(lost)} 次。`,
    ),
  started: (source: 'aof' | 'rdb' | 'none', keys: number): Localized =>
    source === 'none'
      ? say(
          'The server has started empty, with no file to load.',
          '服务器已启动。没有可加载的文件，数据为空。',
        )
      : say(
          `The server has started, with ${count(keys, 'key')} from ${SOURCES[source].en}.`,
          `服务器已启动，从${SOURCES[source].zh}加载了 ${number(keys)} 个键。`,
        ),
  expired: (keys: number): Localized =>
    say(`${count(keys, 'other')} had expired.`, `另有 ${number(keys)} 个键已经过期。`),
  ignoredRdb: say(
    'There is a snapshot, but with appendonly on, Redis does not read it.',
    '磁盘上有快照，但开启 appendonly 时 Redis 不会读取它。',
  ),
  keptSettings: say(
    'Your settings were carried over. Real Redis forgets what CONFIG SET did, unless CONFIG REWRITE has saved it; so does :restart fresh.',
    '已沿用之前的配置。真正的 Redis 重启后会忘掉 CONFIG SET 的修改，除非执行过 CONFIG REWRITE；:restart fresh 就是这种效果。',
  ),
  wouldNotStop: (error: string): Localized =>
    say(
      `SHUTDOWN did not stop the server${error && ` (${error})`}. :crash stops it in any case.`,
      `SHUTDOWN 没能停止服务器${error && `（${error}）`}。:crash 可以强行停止。`,
    ),
  wouldNotStart: (why: Localized): Localized =>
    say(
      `The server would not start; its log says more. ${why.en}`,
      `服务器无法启动，详情见服务器日志。${why.zh}`,
    ),
  badSetting: (error: string): Localized =>
    say(`The server would not start: ${error}`, `服务器将无法启动：${error}`),
};
