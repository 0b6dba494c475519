import { lazy } from '../../kit/lazy';

export const library = lazy(() => import('./library'));
