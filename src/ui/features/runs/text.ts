import { formatCount } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';

export const runsText = catalogue(
  {
    runs: 'Runs',
    newRun: 'New run',
    newRunHint: 'New run: start again with no keys. This run is kept.',
    about: 'Your runs are saved in this browser as you type.',
    none: 'Nothing yet. What you type is saved here, in this browser.',
    lines: (count: number) => (count === 1 ? '1 line' : `${formatCount(count)} lines`),
    openFile: 'Open a run, lesson, RDB, AOF or config from a file…',
    openFolder: 'Open an AOF folder…',
    rewoundTo: (time: string) => `after a rewind to ${time}`,
    current: 'Current',
    delete: 'Delete',
    confirmDelete: 'Delete for good?',
  },
  {
    runs: '记录',
    newRun: '新建',
    newRunHint: '新建：清空数据，重新开始。当前记录会保留。',
    about: '你输入的内容会随时保存在这个浏览器里。',
    none: '还没有记录。你输入的内容会保存在这个浏览器里。',
    lines: (count) => `${formatCount(count)} 行`,
    openFile: '打开记录、课程、RDB、AOF 或 redis.conf…',
    openFolder: '打开 AOF 目录…',
    rewoundTo: (time) => `回退到 ${time} 后的分支`,
    current: '当前',
    delete: '删除',
    confirmDelete: '确定删除？',
  },
);
