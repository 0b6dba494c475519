import { lazy } from '../../kit/lazy';

/** The captions that only other releases need. They are fetched when a step first asks. */
export const releaseWords = lazy(() => import('./releases'));
