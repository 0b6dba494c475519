import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Your own problem', '你自己的问题'),
  problem: say(
    'Write the set-up, a worker and what must always hold. Then run it, or search it for a race.',
    '写下准备步骤、工作进程，以及必须始终成立的条件。然后运行它，或者查找其中的竞态。',
  ),
  race: say(
    'Step A, then B, and then both to the end of their jobs.',
    '先让 A 走一步，再让 B 走一步，然后让两者都做完。',
  ),
  seconds: 20,
  keys: /^likes$/,
  noLesson: true,
  search: { pauses: true },
  comments: {
    'Runs once, before the workers start.': '只运行一次，在工作进程启动之前。',
    'One job. Every worker runs it again and again.': '一次任务。每个工作进程都会反复执行它。',
    'Checked after every line. Return true, or what is wrong.':
      '每执行一行就检查一次。返回 true，或者返回问题的描述。',
  },
  controls: {
    workers: { ...control(say('Workers', '工作进程数'), [1, 2, 3, 4], 3), byHand: 2 },
    stall: control(say('Longest stall at a line', '每行最长卡顿'), [0, 50, 500], 50, 'ms'),
    crashes: control(say('Crash at a line', '每行崩溃概率'), [0, 5, 20], 0, '%'),
  },
  counts: {
    broken: violation('Invariant broken', '不变式被破坏'),
    done: charted(sum('Jobs done', '完成的任务')),
  },
  versions: {
    example: {
      label: say('Example', '示例'),
      about: say(
        'This counter loses updates. Edit the three functions to bring a problem of your own.',
        '这个计数器会丢失更新。修改这三个函数，换成你自己的问题。',
      ),
      code: { setup: 'setup', worker: 'worker', invariant: 'invariant' },
      suffers: ['broken'],
    },
  },
});
