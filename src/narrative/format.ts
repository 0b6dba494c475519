import { byteSize } from './numbers';

/** Seconds since the run began, as `17.42`. */
export function seconds(micros: number, decimals = 2): string {
  return (micros / 1e6).toFixed(decimals);
}

export function lapse(micros: number): string {
  const [amount, unit] = micros < 1e6 ? [micros / 1e3, 'ms'] : [micros / 1e6, 's'];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

export function throughput(bytesPerSecond: number): string {
  return `${byteSize(bytesPerSecond)}/s`;
}
