import { formatCount } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';

export const sessionText = catalogue(
  {
    tasks: {
      command: 'Running the command…',
      wait: 'Letting time pass…',
      replay: 'Replaying the run…',
      compare: 'Comparing the policies…',
      search: 'Trying schedules…',
      file: 'Reading the file…',
    },
    stop: 'Stop',
    remaining: (count: number) =>
      count === 1
        ? 'Stopped. One line has not run yet.'
        : `Stopped. ${formatCount(count)} lines have not run yet.`,
    continue: 'Continue',
    discard: 'Discard',
  },
  {
    tasks: {
      command: '正在执行命令…',
      wait: '正在推进时间…',
      replay: '正在重放记录…',
      compare: '正在比较各种策略…',
      search: '正在尝试各种调度…',
      file: '正在读取文件…',
    },
    stop: '停止',
    remaining: (count) => `已停下，还有 ${formatCount(count)} 行尚未执行。`,
    continue: '继续',
    discard: '丢弃',
  },
);
