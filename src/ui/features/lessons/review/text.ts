import { catalogue } from '../../../kit/text/language';

export const reviewText = catalogue(
  {
    rounds: { missed: 'Practise what you missed', interview: 'Mock interview' },
    waiting: (count: number) =>
      count === 0
        ? 'Nothing yet. Wrong predictions and weak answers come back here.'
        : `${count} ${count === 1 ? 'question comes' : 'questions come'} back until you get ${count === 1 ? 'it' : 'them'} right.`,
    mock: (count: number) => `${count} questions, shuffled. Answer aloud, then rate yourself.`,
    title: 'Interview questions',
    body: 'One from each lesson.',
    place: (at: number, of: number) => `${at} of ${of}`,
    howWas: 'Your answer:',
    ratings: { right: 'Knew it', partly: 'Partly', wrong: 'Missed it' },
    experiment: 'See the experiment',
    before: 'Commands that ran before',
    withPicture: 'Answer beside its picture',
    loading: 'Playing its lesson…',
    gone: 'Its lesson no longer asks this question, so it will not come back.',
    failed: 'Its lesson could not be played. Skip it, and it will come back next time.',
    skip: 'Skip',
    next: 'Next question',
    finish: 'Finish',
    stop: 'Stop',
    done: 'Done',
    score: (right: number, missed: number, skipped: number) =>
      `${right} right, ${missed} to practise${skipped > 0 ? `, ${skipped} skipped` : ''}`,
    comeBack: 'Watch these happen. They come back under “Practise what you missed”.',
  },
  {
    rounds: { missed: '错题重做', interview: '模拟面试' },
    waiting: (count) =>
      count === 0
        ? '还没有错题。猜错的预测和没答好的面试题会出现在这里。'
        : `${count} 道题等你重做，答对为止。`,
    mock: (count) => `随机抽 ${count} 道题。先说出你的回答，再给自己打分。`,
    title: '面试题',
    body: '每课一题。',
    place: (at, of) => `第 ${at} / ${of} 题`,
    howWas: '你答得怎样：',
    ratings: { right: '答对了', partly: '答对一部分', wrong: '没答上' },
    experiment: '去看实验',
    before: '此前运行过的命令',
    withPicture: '对着图作答',
    loading: '正在运行这一课…',
    gone: '课程里已经没有这道题了，它不会再出现。',
    failed: '这一课没能运行。可以先跳过，下次它还会出现。',
    skip: '跳过',
    next: '下一题',
    finish: '看结果',
    stop: '结束',
    done: '完成',
    score: (right, missed, skipped) =>
      `答对 ${right} 题，${missed} 题还要再练${skipped > 0 ? `，跳过 ${skipped} 题` : ''}`,
    comeBack: '去看看这几道题的实验吧。它们会留在“错题重做”里。',
  },
);
