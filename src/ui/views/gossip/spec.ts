import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const gossip: ViewSpec = {
  title: { en: 'Gossip', zh: 'Gossip' },
  about: { en: 'Who suspects whom, and the votes', zh: '谁在怀疑谁，以及投票过程' },
  code: lazy(() => import('./view')),
  whole: { offered: ({ nodes }) => nodes.some(({ kind }) => kind === 'cluster'), grain: () => 'events' },
};
