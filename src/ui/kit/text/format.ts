/** Numbers as the panels show them. */
export { byteSize as formatSize, count as formatCount } from '../../../narrative/numbers';

/** `mm:ss.t`, with hours once there are any. */
export function formatClock(micros: number): string {
  const tenths = Math.floor(micros / 100_000);
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, '0');
  const hours = Math.floor(tenths / 36_000);
  return `${hours > 0 ? `${hours}:` : ''}${pad((tenths / 600) % 60)}:${pad((tenths / 10) % 60)}.${tenths % 10}`;
}

/** In the largest unit of which there are at least two, so that a short TTL is seen to count down. */
export function roughDuration(ms: number): { amount: number; unit: 's' | 'min' | 'h' | 'd' } {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return { amount: seconds, unit: 's' };
  if (seconds < 7200) return { amount: Math.round(seconds / 60), unit: 'min' };
  if (seconds < 172_800) return { amount: Math.round(seconds / 3600), unit: 'h' };
  return { amount: Math.round(seconds / 86_400), unit: 'd' };
}
