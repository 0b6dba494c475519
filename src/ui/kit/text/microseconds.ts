const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A short span of virtual time, to three digits. The units read the same in both languages. */
export function microseconds(value: number): string {
  if (value < 999.5) return `${digits.format(value)}\u00a0µs`;
  return value < 999_500 ? `${digits.format(value / 1e3)}\u00a0ms` : `${digits.format(value / 1e6)}\u00a0s`;
}
