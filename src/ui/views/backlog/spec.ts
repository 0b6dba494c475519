import { lazy } from '../../kit/lazy';
import { isSeveral } from '../../state/nodes';
import type { ViewSpec } from '../../state/views';

export const backlog: ViewSpec = {
  title: { en: 'Backlog', zh: '积压缓冲区' },
  about: { en: 'Where each replica is in the master’s stream', zh: '每个从节点在主节点复制流中的位置' },
  code: lazy(() => import('./view')),
  whole: { offered: isSeveral, grain: () => 'events' },
};
