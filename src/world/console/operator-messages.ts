/** What the world says of crashes and restarts. */
import { count, type Localized, number, say } from '../common/localized';

const SOURCES = { aof: say('the AOF', ' AOF '), rdb: say('the snapshot', '快照') };

export const OPERATOR = {
  noSuchTarget: (asked: string, known: string[]): Localized => {
    const numeric = /^\d+$/.test(asked);
    return say(
      `There is no ${numeric ? 'node on port' : 'host named'} ${asked}. There ${known.length > 1 ? 'are' : 'is only'} ${known.join(', ')}.`,
      `${numeric ? `${asked} 端口上没有节点` : `没有名为 ${asked} 的主机`}。现有：${known.join('、')}。`,
    );
  },
  onNode: (port: number, note: Localized): Localized => say(`${port}: ${note.en}`, `${port}：${note.zh}`),
  struck: (how: 'kill' | 'power', sites: string[]): Localized =>
    how === 'kill'
      ? say(
          `Killed ${sites.join(', ')}. Its connections are closed at once.`,
          `已杀死 ${sites.join('、')} 的进程，其连接随即关闭。`,
        )
      : say(
          `Cut the power of ${sites.join(', ')}. No connection is closed: the others hear only silence.`,
          `已切断 ${sites.join('、')} 的电源。连接不会关闭，其他机器只会发现它不再回应。`,
        ),
  toRestart: (ports: string[]): Localized =>
    say(`:restart ${ports.join(' ')} starts it again.`, `输入 :restart ${ports.join(' ')} 可重新启动。`),
  isPaused: (port: number): Localized =>
    say(
      `${port} is paused, and answers nothing until :resume ${port}.`,
      `${port} 已暂停，输入 :resume ${port} 之后才会响应。`,
    ),
  onlyNodes: say(
    'Only a node can be restarted. :app starts the application.',
    '只有节点可以重启。输入 :app 可启动应用。',
  ),
  ready: say('It has started.', '已启动。'),
  notForFiles: say(
    'Files can be opened on a data node, not on a Sentinel.',
    '文件只能在数据节点上打开，不能用于哨兵。',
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
      `已确认的 ${number(acknowledged)} 条写入中，丢失了 ${number(lost)} 条。`,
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
    'Your settings were carried over. Real Redis forgets what CONFIG SET and ACL SETUSER did, unless CONFIG REWRITE has saved it; so does :restart fresh.',
    '已沿用之前的配置。真正的 Redis 重启后会忘掉 CONFIG SET 和 ACL SETUSER 的修改，除非执行过 CONFIG REWRITE；:restart fresh 就是这种效果。',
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
  newThreads: say(
    'This version’s I/O threads are not modelled. Use 7.2 or earlier.',
    '没有模拟这个版本的 I/O 线程，请使用 7.2 或更早的版本。',
  ),
  badSetting: (error: string): Localized =>
    say(`The server would not start: ${error}`, `服务器将无法启动：${error}`),
};
