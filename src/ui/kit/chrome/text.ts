import { catalogue } from '../text/language';

export const chromeText = catalogue(
  {
    legend: 'Legend',
    marks: { current: 'current', visited: 'visited', new: 'new or changed', removed: 'removed' },
    update: 'went down here',
    backward: 'backward',
    prev: 'prev',
    previous: (name: string) => `Previous ${name}`,
    next: (name: string) => `Next ${name}`,
    position: (name: string) => `First of the ${name} in view`,
  },
  {
    legend: '图例',
    marks: { current: '当前', visited: '经过', new: '新增或改动', removed: '删除' },
    update: '在此下降',
    backward: '后退指针',
    prev: '前驱指针',
    previous: (name) => `${name}：上一页`,
    next: (name) => `${name}：下一页`,
    position: (name) => `${name}：显示的起点`,
  },
);
