import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const clients: ViewSpec = {
  title: { en: 'Clients', zh: '客户端' },
  about: { en: 'Blocking, transactions, Pub/Sub and buffers', zh: '阻塞、事务、发布订阅和缓冲区' },
  code: lazy(() => import('./view')),
  // Whoever watches clients that wait is watching what the next command does to them.
  givesWay: ({ lead, after }) =>
    lead === 'script' || !after.clients?.clients.some(({ state }) => state !== 'idle'),
};
