import { lazy } from '../../kit/lazy';

/** What the console says under a line that another version answers differently. */
export const differenceWords = lazy(() => import('./console-lines'));
