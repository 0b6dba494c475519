import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const tracking: ViewSpec = {
  title: { en: 'Tracking', zh: '客户端缓存' },
  about: { en: 'Who is told when a key changes', zh: '键变了要通知谁' },
  code: lazy(() => import('./view')),
  givesWay: ({ lead }) => lead !== null,
};
