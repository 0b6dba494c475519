import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const loop: ViewSpec = {
  title: { en: 'Event loop', zh: '事件循环' },
  about: { en: 'How one thread reads, runs and answers requests', zh: '一个线程如何读取、执行并回复请求' },
  code: lazy(() => import('./view')),
};
