import type { ValueFrame } from '../../../world/api';

/** Whether the step works on the dict beside a skiplist. */
export function usesCompanion({ step, parts }: ValueFrame): boolean {
  return parts[0]?.part === 'skiplist' && /^(dict|rehash|scan)\.|^walk\.entry/.test(step?.kind ?? '');
}
