import { catalogue } from '../text/language';

export const canvasText = catalogue(
  {
    zoomIn: 'Zoom in (+)',
    zoomOut: 'Zoom out (−)',
    reset: 'Fit to the stage (0)',
    keys: 'Plus and minus zoom, Shift with an arrow key pans, and 0 fits the picture.',
    more: 'Drag to see the rest',
  },
  {
    zoomIn: '放大（+）',
    zoomOut: '缩小（−）',
    reset: '适应窗口（0）',
    keys: '加号、减号缩放，Shift 加方向键平移，0 适应窗口。',
    more: '拖动查看其余部分',
  },
);
