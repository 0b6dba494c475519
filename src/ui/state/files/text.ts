import { formatCount } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';
import { releaseTitle } from '../../kit/text/release';

export const filesText = catalogue(
  {
    titles: { rdb: 'An RDB snapshot', aof: 'An append-only file', config: 'A Redis config' },
    release: (release: string) => `written by ${releaseTitle(release)}`,
    refused: 'Real Redis would not start on these lines',
    ignored: 'These lines have no effect here',
    line: (line: number) => `line ${formatCount(line)}`,
    more: (more: number) => `and ${formatCount(more)} more`,
    private: 'It stays in this browser, and is in no link or saved run unless you say so.',
    open: 'Open in a new run',
    apply: 'Restart this server with it',
    cancel: 'Cancel',
    tooLarge: (limit: number) => `Redis’s files may be at most ${limit} MB in all.`,
  },
  {
    titles: { rdb: 'RDB 快照', aof: 'AOF 日志', config: 'Redis 配置文件' },
    release: (release) => `由 ${releaseTitle(release)} 生成`,
    refused: '这些行会让真正的 Redis 无法启动',
    ignored: '这些行在这里不起作用',
    line: (line) => `第 ${formatCount(line)} 行`,
    more: (more) => `另有 ${formatCount(more)} 项`,
    private: '文件只留在这个浏览器里；除非你主动选择，否则不会进入链接或导出的记录。',
    open: '在新记录中打开',
    apply: '用它重启当前服务器',
    cancel: '取消',
    tooLarge: (limit) => `Redis 文件的总大小不能超过 ${limit} MB。`,
  },
);
