import { catalogue } from '../kit/text/language';

export const presentText = catalogue(
  {
    present: 'Present',
    hint: 'Present: large type, and only the stage and the console (F8)',
    leave: 'Stop presenting',
    leaveHint: 'Stop presenting (Escape)',
    fullScreen: 'Full screen',
    openWhole: 'Open in Redscope',
  },
  {
    present: '演示',
    hint: '演示：大字号，只显示图示和控制台（F8）',
    leave: '退出演示',
    leaveHint: '退出演示（Escape）',
    fullScreen: '全屏',
    openWhole: '在 Redscope 中打开',
  },
);
