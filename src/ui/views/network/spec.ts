import { lazy } from '../../kit/lazy';
import { isSeveral } from '../../state/nodes';
import type { ViewSpec } from '../../state/views';

export const network: ViewSpec = {
  title: { en: 'Network', zh: '网络' },
  about: { en: 'The nodes, and the messages between them', zh: '各个节点，以及它们之间的消息' },
  code: lazy(() => import('./view')),
  whole: { offered: isSeveral, grain: () => 'events' },
};
