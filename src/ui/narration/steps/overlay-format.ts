const decimal = (digits: number): Intl.NumberFormat =>
  new Intl.NumberFormat('en', { maximumFractionDigits: digits });
const [TENTHS, ANGLE] = [decimal(1), decimal(5)];

export function degrees(value: number): string {
  return `${ANGLE.format(value)}°`;
}

export function metric(meters: number): string {
  return meters < 1000 ? `${TENTHS.format(meters)} m` : `${TENTHS.format(meters / 1000)} km`;
}
