import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const sentinel: ViewSpec = {
  title: { en: 'Sentinels', zh: '哨兵' },
  about: { en: 'Each Sentinel’s timers, votes and candidates', zh: '每个哨兵的计时、投票和候选节点' },
  code: lazy(() => import('./view')),
  whole: { offered: ({ nodes }) => nodes.some(({ kind }) => kind === 'sentinel'), grain: () => 'events' },
};
