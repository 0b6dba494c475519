import { lazy } from '../../kit/lazy';

/** The rest of this folder. */
export const versionsCode = lazy(() => import('./parts'));
