import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const expiry: ViewSpec = {
  title: { en: 'Expiry', zh: '过期' },
  about: { en: 'When keys with a TTL really go', zh: '带 TTL 的键究竟何时被删除' },
  code: lazy(() => import('./view')),
  lends: true,
};
