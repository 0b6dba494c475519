import { create } from 'zustand';
import type { Workload } from '../../../world/api';

/** What the traffic panel holds. It outlives the panel, so that one setting can be changed at a time. */
export const useWorkload = create<Workload>(() => ({
  rate: 500,
  keys: 2000,
  access: 'zipf',
  reads: 90,
  size: { least: 100, most: 100 },
  ttl: 0,
  jitter: 0,
  prefix: 'key:',
}));
