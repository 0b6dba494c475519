import type { EvictionFrame } from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { seconds } from '../board/marks';

/** What the policy ranks a key by, as text. */
export function worth(value: number, measure: EvictionFrame['measure'], language: Language): string {
  if (measure === 'frequency') return String(value);
  return seconds(measure === 'idle' ? value : Math.max(0, Math.ceil(value / 1000)), language);
}
