/** Numbers in sentences. Both languages group digits alike. */
import type { Localized } from '../world/api';

const GROUPED = new Intl.NumberFormat('en');

export function count(value: number): string {
  return GROUPED.format(value);
}

export function byteSize(bytes: number): string {
  if (bytes < 10_000) return `${count(bytes)} B`;
  if (bytes < 2 ** 20) return `${(bytes / 2 ** 10).toFixed(1)} KiB`;
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

const UNITS = [
  { ms: 86_400_000, en: 'd', zh: '天' },
  { ms: 3_600_000, en: 'h', zh: '小时' },
  { ms: 60_000, en: 'min', zh: '分钟' },
];

export function duration(ms: number, language: keyof Localized): string {
  const unit = UNITS.find((candidate) => ms >= 2 * candidate.ms) ?? { ms: 1000, en: 's', zh: '秒' };
  return ms < 1000 ? `${ms} ms` : `${count(Math.round(ms / unit.ms))} ${unit[language]}`;
}

export function plural(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}
