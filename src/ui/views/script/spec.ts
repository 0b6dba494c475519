import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const script: ViewSpec = {
  title: { en: 'Script', zh: '脚本' },
  about: { en: 'Write a Lua script, and step through it', zh: '编写 Lua 脚本并逐步查看' },
  code: lazy(() => import('./view')),
  givesWay: () => true,
};
