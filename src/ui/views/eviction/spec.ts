import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const eviction: ViewSpec = {
  title: { en: 'Eviction', zh: '淘汰' },
  about: { en: 'Which key goes when memory is full', zh: '内存满了，哪个键会被淘汰' },
  code: lazy(() => import('./view')),
  lends: true,
};
