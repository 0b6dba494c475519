import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const memory: ViewSpec = {
  title: { en: 'Memory', zh: '内存' },
  about: { en: 'Where the bytes are, big keys and fragmentation', zh: '字节都去了哪里：大 key 与内存碎片' },
  code: lazy(() => import('./view')),
  lends: true,
};
