import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const inside: ViewSpec = {
  title: { en: 'Inside Redis', zh: 'Redis 全景' },
  about: { en: 'The whole server, and a command’s way through it', zh: '整台服务器，以及一条命令走过的路' },
  code: lazy(() => import('./view')),
};
