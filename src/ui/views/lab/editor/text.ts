import { catalogue } from '../../../kit/text/language';

export const editorText = catalogue(
  {
    edit: 'Edit the code',
    revert: 'Back to the shipped code',
    editOwn: 'Edit your code',
    title: (lab: string, version: string) => `${lab}: ${version}`,
    editor: 'Your code',
    run: 'Run this code',
    runHint: 'Start the lab again with this code (Ctrl+Enter)',
    discard: 'Discard the draft',
    draft: 'This draft is kept in your browser. It is not the code that is running.',
    running: 'This is the code that is running.',
    atLine: (line: number | null, cause: string) => (line === null ? cause : `Line ${line}: ${cause}`),
    stopped: 'The lab stopped.',
    failed: 'A job failed.',
    reference: 'What the code can call',
    rules:
      'Another worker may run at each await. Workers share no variables. A function that you leave out is taken from the shipped code.',
  },
  {
    edit: '修改代码',
    revert: '恢复自带的代码',
    editOwn: '修改你的代码',
    title: (lab: string, version: string) => `${lab}：${version}`,
    editor: '你的代码',
    run: '运行这段代码',
    runHint: '用这段代码重新开始实验（Ctrl+Enter）',
    discard: '放弃草稿',
    draft: '这份草稿保存在浏览器里，它不是正在运行的代码。',
    running: '这就是正在运行的代码。',
    atLine: (line: number | null, cause: string) => (line === null ? cause : `第 ${line} 行：${cause}`),
    stopped: '实验已停止。',
    failed: '有任务失败。',
    reference: '代码可以调用什么',
    rules: '每个 await 处都可能轮到别的工作进程。工作进程之间不共享变量。你没写的函数会沿用自带的代码。',
  },
);
