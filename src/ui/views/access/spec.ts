import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const access: ViewSpec = {
  title: { en: 'Access', zh: '权限' },
  about: { en: 'Which ACL rule refused a command', zh: '是哪条 ACL 规则拒绝了命令' },
  code: lazy(() => import('./view')),
  givesWay: ({ lead }) => lead !== null,
};
