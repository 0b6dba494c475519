import { lazy } from '../../kit/lazy';

export const tryNextCode = lazy(() => import('./TryNext'));
