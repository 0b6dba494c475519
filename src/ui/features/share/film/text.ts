import { formatCount } from '../../../kit/text/format';
import { catalogue } from '../../../kit/text/language';

export const filmText = catalogue(
  {
    title: 'Steps for slides',
    about: 'A film with its captions, or a picture of each step, at 16:9.',
    none: 'The player has no steps here yet. Run a command, or let a failover play, and come back.',
    from: 'From',
    to: 'To',
    before: 'Before the command',
    after: 'After the command',
    outcome: 'After the last line',
    keysOnly: 'Only the key events, without every node’s echo of them',
    count: (count: number, limit: number) =>
      `${count === 1 ? '1 step' : `${formatCount(count)} steps`} chosen. The limit is ${limit}.`,
    tooMany: (count: number, limit: number) =>
      `That is ${formatCount(count)} steps, and the limit is ${limit}. Choose a shorter range.`,
    formats: { video: 'Video', gif: 'GIF', stills: 'A PNG per step' },
    noVideo:
      'This browser cannot make a video here. It needs HTTPS or localhost, and an encoder. GIF and PNG work.',
    working: 'Making it… Keep this tab in front.',
    stop: 'Stop',
    saved: (name: string, size: string) => `Saved ${name} (${size}).`,
    failed: (message: string) => `Nothing was saved (${message}).`,
  },
  {
    title: '把步骤导出到幻灯片',
    about: '导出带字幕的动画，或每步一张图片，比例 16:9。',
    none: '播放器里还没有步骤。先执行一条命令，或播放一次故障转移，再来导出。',
    from: '从',
    to: '到',
    before: '命令执行前',
    after: '命令执行后',
    outcome: '最后一行执行之后',
    keysOnly: '只保留关键事件，略去各节点的重复动作',
    count: (count, limit) => `已选 ${formatCount(count)} 步，最多 ${limit} 步。`,
    tooMany: (count, limit) => `已选 ${formatCount(count)} 步，超过了 ${limit} 步的上限，请缩小范围。`,
    formats: { video: '视频', gif: 'GIF', stills: '每步一张 PNG' },
    noVideo: '当前浏览器无法在这里生成视频：需要 HTTPS 或 localhost，还要有视频编码器。GIF 和 PNG 不受影响。',
    working: '正在生成…请让这个标签页保持在前台。',
    stop: '停止',
    saved: (name, size) => `已保存 ${name}（${size}）。`,
    failed: (message) => `没有保存（${message}）。`,
  },
);
