import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Queues', '消息队列'),
  problem: say(
    'A consumer dies with a job in its hands, or two consumers take the same delayed job.',
    '消费者拿着任务崩溃了，或者两个消费者取走了同一个延时任务。',
  ),
  race: say(
    'Step Producer, let A take the job, and crash A. Wait 10 s: does B find it?',
    '让 Producer 走一步，让 A 取走任务，再让 A 崩溃。等 10 秒：B 还找得到它吗？',
  ),
  seconds: 30,
  keys: /^(jobs|doing:[A-C])$/,
  search: { jobs: { Producer: 1, A: 1, B: 1 }, crashes: ['A'], pauses: true, rest: { ms: 9000, times: 2 } },
  challenge: {
    version: 'delayed',
    races: [{ prevents: ['twice'], scope: { crashes: [], pauses: false, rest: { ms: 2000, times: 1 } } }],
    prevents: ['lost', 'twice'],
    controls: { crashes: 20 },
    work: { jobs: 33 },
  },
  comments: {
    'After a crash, the unfinished job is still there.': '崩溃之后，没做完的任务还在那里。',
    'Takes over an entry that has been pending for 3 s.': '接手一条已经挂起 3 秒的消息。',
    'It falls due again in 3 s, unless it is finished first.': '除非先做完，否则 3 秒后它会再次到期。',
  },
  controls: {
    crashes: control(say('Crash at a line', '每行崩溃概率'), [0, 8, 20], 8, '%'),
    work: control(say('A job takes', '任务耗时'), [100, 400, 1000], 400, 'ms'),
  },
  counts: {
    lost: violation('Jobs lost', '任务丢失'),
    twice: violation('Taken by two', '被两人取走'),
    done: charted(sum('Jobs done', '完成的任务')),
    redone: sum('Done again', '重复执行'),
  },
  versions: {
    list: {
      label: say('List', '列表'),
      about: say(
        'Once it is popped, the only copy of a job is in the consumer’s memory.',
        '任务一旦弹出，唯一的副本就只在消费者的内存里。',
      ),
      code: { consume: 'pop', produce: 'push' },
      suffers: ['lost'],
      prevents: ['twice'],
    },
    blmove: {
      label: say('BLMOVE', 'BLMOVE'),
      about: say(
        'The job waits in the consumer’s own list until it is done. It may be done twice, and is stranded if that consumer never returns.',
        '任务完成之前一直留在消费者自己的列表里。它可能被执行两次；如果这个消费者不再回来，它就无人处理。',
      ),
      code: { consume: 'move', produce: 'push' },
      prevents: ['lost', 'twice'],
    },
    stream: {
      label: say('Stream group', 'Stream 消费组'),
      about: say(
        'Any consumer can claim a job that has been pending for 3 s. Redis cannot tell a dead consumer from a slow one.',
        '挂起 3 秒的任务，任何消费者都可以认领。但 Redis 分不清消费者是崩溃了还是只是慢。',
      ),
      code: { consume: 'group', produce: 'append', prepare: 'createGroup' },
      prevents: ['lost', 'twice'],
    },
    delayed: {
      label: say('Delay queue', '延时队列'),
      about: say(
        'The score is the time when a job falls due. Between reading it and removing it, another consumer reads it too.',
        '分数是任务的到期时间。在读到和删除之间，另一个消费者也读到了它。',
      ),
      code: { consume: 'poll', produce: 'schedule' },
      suffers: ['lost', 'twice'],
    },
    atomic: {
      label: say('Atomic take', '原子取出'),
      about: say(
        'One script takes a job by putting it off for 3 s. Consumers must poll, and work that takes longer is done twice.',
        '一个脚本把任务推迟 3 秒，以此取走它。消费者必须轮询，耗时更久的任务会被执行两次。',
      ),
      code: { consume: 'take', produce: 'schedule' },
      prevents: ['lost', 'twice'],
      search: { rest: { ms: 9000, times: 1 } },
    },
  },
});
