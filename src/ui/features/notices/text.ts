import { formatClock, formatCount } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';

export const noticeText = catalogue(
  {
    storage:
      'The browser’s storage is full or switched off, so new work may be lost when you reload or leave this run. Save it to a file, or delete old runs to make room.',
    saveFile: 'Save to a file…',
    unreadable: (problem: string) => `That run could not be opened. ${problem}`,
    goneOrForeign: 'It has been deleted, or was saved by another version of Redscope.',
    unfinished: 'A run did not finish opening, so it was set aside. It is still in your list of runs.',
    partial: (done: number, total: number) =>
      `The replay stopped after ${formatCount(done)} of ${formatCount(total)} lines. The saved run is still whole.`,
    diverged: (where: string, what: string) =>
      `This run now goes differently from when it was saved. ${where} ${what}.`,
    line: (line: number, text: string) => `Line ${formatCount(line)}, “${text}”,`,
    ending: 'The time after its last line',
    differs: {
      refused: 'no longer runs',
      reply: 'gets another reply',
      roles: 'ends with the nodes in other roles',
      events: 'brings other events',
      data: 'leaves other data',
    },
    unchecked:
      'This run was saved by an earlier engine, which kept only its replies. They are the same, but an election or an eviction may now go differently.',
    rewound: (dropped: number) =>
      `Rewound by ${dropped === 1 ? 'one line' : `${formatCount(dropped)} lines`}. What you type now starts a new future.`,
    rewoundTo: (at: number) => `Rewound to ${formatClock(at)}. What you do now starts a new future.`,
    fileMissing: (line: number) =>
      `The file that line ${formatCount(line)} loads is missing from this browser, so the run went on without its data.`,
    chooseFile: 'Choose the file…',
    backup: 'This browser may clear your progress and drafts. Safari does after a week without a visit.',
    saveBackup: 'Save a backup',
    tooHeavy:
      'That needs a second copy of this run, and there is too much data for one. The run itself goes on.',
    terminated: 'The engine did not answer, so it was restarted. Anything under way has been undone.',
    crashed: (message: string) =>
      `The engine failed (${message}) and was restarted. Anything under way has been undone.`,
    unavailable: (message: string) =>
      `Part of Redscope could not start (${message}). Try reloading the page.`,
    open: {
      unfinished: 'Try it again',
      partial: 'Open it whole',
      rewound: 'Restore the old future',
      rewoundTo: 'Restore the old future',
    },
    refused: { link: 'That link could not be opened. ', file: 'That file could not be opened. ' },
    cutShort: (done: number) => `Stopped before the end of the shared run (lines run: ${formatCount(done)}).`,
    linkUnfinished: 'The link did not finish opening last time, so it was set aside.',
    release: 'A new version of Redscope is ready. Your runs are kept.',
    act: { linkUnfinished: 'Try it again', release: 'Reload' },
    dismiss: 'Dismiss',
  },
  {
    storage:
      '浏览器存储已满或被禁用，刷新页面或离开当前记录后，新内容可能丢失。请保存为文件，或删除旧记录以腾出空间。',
    saveFile: '保存为文件…',
    unreadable: (problem) => `无法打开这条记录。${problem}`,
    goneOrForeign: '它已被删除，或由其他版本的 Redscope 保存。',
    unfinished: '有一条记录没能打开，已先搁置。它仍在记录列表中。',
    partial: (done, total) =>
      `重放已停止：共 ${formatCount(total)} 行，执行了 ${formatCount(done)} 行。保存的记录仍然完整。`,
    diverged: (where, what) => `这条记录现在的走向与保存时不同：${where}${what}。`,
    line: (line, text) => `第 ${formatCount(line)} 行“${text}”`,
    ending: '最后一行之后',
    differs: {
      refused: '已无法执行',
      reply: '得到了不同的回复',
      roles: '节点的角色不同',
      events: '发生的事件不同',
      data: '留下的数据不同',
    },
    unchecked: '这条记录由较早的引擎保存，当时只记下了回复。回复仍然一致，但选举或淘汰的结果可能不同。',
    rewound: (dropped) => `已回退 ${formatCount(dropped)} 行。接下来输入的命令会开启新的分支。`,
    rewoundTo: (at) => `已回退到 ${formatClock(at)}。接下来的操作会开启新的分支。`,
    fileMissing: (line) =>
      `第 ${formatCount(line)} 行要加载的文件不在这个浏览器里，之后的命令是在没有这些数据的情况下执行的。`,
    chooseFile: '选择文件…',
    backup: '浏览器可能会清除你的学习进度和草稿。例如一周没有访问，Safari 就会清除。',
    saveBackup: '保存备份',
    tooHeavy: '这需要把这条记录再复制一份，但数据太多，放不下。这条记录本身不受影响。',
    terminated: '引擎没有响应，已重新启动。未完成的操作已撤销。',
    crashed: (message) => `引擎出错（${message}），已重新启动。未完成的操作已撤销。`,
    unavailable: (message) => `Redscope 的一部分无法启动（${message}）。请刷新页面重试。`,
    open: {
      unfinished: '再试一次',
      partial: '完整打开',
      rewound: '恢复原来的分支',
      rewoundTo: '恢复原来的分支',
    },
    refused: { link: '无法打开这个链接。', file: '无法打开这个文件。' },
    cutShort: (done) => `分享的记录还没重放完就停下了，已执行 ${formatCount(done)} 行。`,
    linkUnfinished: '这个链接上次没能打开，已先搁置。',
    release: 'Redscope 有新版本了。你的记录都会保留。',
    act: { linkUnfinished: '再试一次', release: '刷新' },
    dismiss: '关闭',
  },
);
