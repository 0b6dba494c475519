import type { Lab } from './kit/lab';

/** The labs, in order. Each is a folder of this name, and a download of its own. */
export const LABS: Record<string, () => Promise<{ lab: Lab }>> = {
  penetration: () => import('./penetration/lab'),
  breakdown: () => import('./breakdown/lab'),
  avalanche: () => import('./avalanche/lab'),
  consistency: () => import('./consistency/lab'),
  multilevel: () => import('./multilevel/lab'),
  locks: () => import('./locks/lab'),
  'lock-kinds': () => import('./lock-kinds/lab'),
  redlock: () => import('./redlock/lab'),
  'rate-limits': () => import('./rate-limits/lab'),
  'flash-sale': () => import('./flash-sale/lab'),
  'job-queues': () => import('./job-queues/lab'),
  blank: () => import('./blank/lab'),
};
