import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const keyspace: ViewSpec = {
  title: { en: 'Keyspace', zh: '键空间' },
  about: { en: 'The hash table that holds all the keys', zh: '存放所有键的哈希表' },
  code: lazy(() => import('./view')),
  givesWay: ({ lead }) => lead !== null && lead !== 'keyspace',
};
