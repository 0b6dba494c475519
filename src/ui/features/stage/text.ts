import { catalogue } from '../../kit/text/language';

export const stageText = catalogue(
  {
    view: 'View',
    all: 'All views',
    ofRun: 'The whole run',
    ofNode: 'Inside one node',
    pin: 'Pin',
    pinned: 'Pinned',
    pinHint: 'Pin this view, so that it does not follow your commands',
    unpinHint: 'Let the view follow your commands again',
    undrawable: 'This picture could not be drawn. The run itself is unharmed.',
    stopped: 'The server is stopped',
    stoppedBody: 'All that was in its memory is gone. It will start again from what is on its disk.',
    restart: 'Restart',
    seeDisk: 'See the disk',
  },
  {
    view: '视图',
    all: '全部视图',
    ofRun: '整个系统',
    ofNode: '单个节点内部',
    pin: '固定',
    pinned: '已固定',
    pinHint: '固定当前视图，不再跟随命令切换',
    unpinHint: '让视图重新跟随命令',
    undrawable: '这幅图无法绘制，记录本身不受影响。',
    stopped: '服务器已停止',
    stoppedBody: '内存里的一切都已消失。再次启动时，它只能依靠磁盘上的内容。',
    restart: '重启',
    seeDisk: '查看磁盘',
  },
);
