import { lazy } from '../../kit/lazy';

/** An empty server has no list, so it is fetched once the prompt stands. */
export const keyListCode = lazy(() => import('./KeyList'));
