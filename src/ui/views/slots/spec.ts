import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const slots: ViewSpec = {
  title: { en: 'Slots', zh: '槽位' },
  about: { en: 'Which node has which key', zh: '哪个键在哪个节点上' },
  code: lazy(() => import('./view')),
  whole: {
    offered: ({ nodes }) => nodes.some(({ kind }) => kind === 'cluster'),
    grain: (picture) =>
      picture === 'key' || picture === 'request' || picture === 'migration' ? 'story' : 'events',
  },
};
