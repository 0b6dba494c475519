/** C's `%.2f`. It rounds an exact tie such as 3.125 to even, where `toFixed` rounds it up. */
export function twoDecimals(value: number): string {
  const tie = Number.isInteger(value * 8) && !Number.isInteger(value * 4);
  return (tie ? (2 * Math.round(value * 50)) / 100 : value).toFixed(2);
}
