import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const lab: ViewSpec = {
  title: { en: 'Lab', zh: '实验' },
  about: { en: 'Applications that use Redis, and how they fail', zh: '使用 Redis 的应用，以及它们如何出错' },
  code: lazy(() => import('./view')),
  whole: { offered: ({ lab }) => lab !== null, grain: () => 'lines' },
};
