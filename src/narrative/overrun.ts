/** Why a client or a replica was dropped: which limit, by how much, and what would have been enough. */
import type { Overrun } from '../engine/events';
import { byteSize } from './numbers';

const KIB = 1024;
const MIB = KIB * KIB;
/** A shorter pile-up is one burst, and has no rate to speak of. */
const LEAST_FOR_RATE_MS = 500;

/** Rounded up, and as a setting takes it. */
function settingFor(bytes: number): string {
  return bytes < MIB ? `${Math.ceil(bytes / KIB)}kb` : `${Math.ceil(bytes / MIB)}mb`;
}

export function overrunWords(overrun: Overrun): [en: string, zh: string] {
  const { limit, type, allowed, held, own, seconds, behindMs } = overrun;
  const [size, most, over] = [held, allowed, held - allowed].map(byteSize);
  const enough = settingFor(overrun.enough);
  const setting = `client-output-buffer-limit ${type}`;
  const rate = behindMs >= LEAST_FOR_RATE_MS && byteSize(Math.round((held / behindMs) * 1000));
  switch (limit) {
    case 'hard':
      return [
        `${size} waited for it, ${over} over the hard limit of ${most} (${setting}). ` +
          `It needed ${enough} so far${rate ? `, and ${rate} for each further second behind` : ''}.`,
        `等着发给它的数据有 ${size}，比 ${most} 的硬限制（${setting}）多 ${over}。` +
          `到此为止需要 ${enough}${rate ? `，每多落后一秒还要加 ${rate}` : ''}。`,
      ];
    case 'soft':
      return [
        `${size} waited for it, ${over} over the soft limit of ${most}, for more than ${seconds} s (${setting}). It needed ${enough} so far, or more time.`,
        `等着发给它的数据有 ${size}，比 ${most} 的软限制（${setting}）多 ${over}，而且超过了 ${seconds} 秒。到此为止需要 ${enough}，或者更长的时间。`,
      ];
    case 'query':
      return [
        `${size} of its requests waited, ${over} over the ${most} of client-query-buffer-limit. It needed ${enough}.`,
        `它有 ${size} 请求等着解析，比 client-query-buffer-limit 的 ${most} 多 ${over}。它需要 ${enough}。`,
      ];
    case 'clients':
      return [
        `clients held ${size}, ${over} over the ${most} of maxmemory-clients, and ${byteSize(own)} was this one’s. They needed ${enough} so far.`,
        `客户端一共占了 ${size}，比 maxmemory-clients 的 ${most} 多 ${over}，其中 ${byteSize(own)} 是它的。到此为止需要 ${enough}。`,
      ];
    case 'redscope':
      return [
        `${size} waited for it, and Redscope keeps at most ${most}. Redis has no such limit.`,
        `等着发给它的数据有 ${size}，而 Redscope 最多保留 ${most}。Redis 没有这个限制。`,
      ];
  }
}
