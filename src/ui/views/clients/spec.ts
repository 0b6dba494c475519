import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const clients: ViewSpec = {
  title: { en: 'Clients', zh: '客户端' },
  about: { en: 'Blocked clients, transactions and Pub/Sub', zh: '阻塞的客户端、事务和发布订阅' },
  code: lazy(() => import('./view')),
  // Whoever watches clients that wait is watching what the next command does to them.
  givesWay: ({ lead, after }) =>
    lead === 'script' || !after.clients?.clients.some(({ state }) => state !== 'idle'),
};
