import { deferred } from '../kit/lazy';

/** The words for every step, in two languages, are large. They load behind the first prompt, and are null till then. */
export const useNarration = deferred(() => import('./narrated')).useModule;
