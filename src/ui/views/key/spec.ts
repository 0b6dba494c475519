import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const key: ViewSpec = {
  title: { en: 'Key', zh: '键' },
  about: { en: 'How one key’s value is stored', zh: '一个键的值如何存储' },
  code: lazy(() => import('./view')),
  givesWay: () => true,
};
