/**
 * `Math.sin`, `cos` and `asin` may differ in the last digit from one browser to the next, and a run must
 * replay alike in all. These use only the operations that IEEE 754 fixes. They sum Taylor series in pairs of
 * doubles, so that the result is the nearest double, as the C library's nearly always is.
 */

/** A number as the exact sum of a double and a much smaller one. */
type Wide = readonly [high: number, low: number];

const HALF_PI: Wide = [1.5707963267948966, 6.123233995736766e-17];
/** 2^27 + 1, which cuts a double into halves whose products are exact. */
const SPLITTER = 134_217_729;
/** A term this small, relative to the sum, cannot move the rounding. */
const NEGLIGIBLE = 1e-23;
const MAX_TERMS = 40;

function normal(high: number, low: number): Wide {
  const sum = high + low;
  return [sum, low - (sum - high)];
}

function add(a: Wide, b: Wide): Wide {
  const sum = a[0] + b[0];
  const part = sum - a[0];
  return normal(sum, a[0] - (sum - part) + (b[0] - part) + a[1] + b[1]);
}

function upperHalf(x: number): number {
  const spread = x * SPLITTER;
  return spread - (spread - x);
}

/** What rounding takes from `a * b`. */
function productError(a: number, b: number): number {
  const a1 = upperHalf(a);
  const b1 = upperHalf(b);
  return a1 * b1 - a * b + a1 * (b - b1) + (a - a1) * b1 + (a - a1) * (b - b1);
}

function multiply(a: Wide, b: Wide): Wide {
  return normal(a[0] * b[0], productError(a[0], b[0]) + a[0] * b[1] + a[1] * b[0]);
}

function divide(a: Wide, b: number): Wide {
  const quotient = a[0] / b;
  return normal(quotient, (a[0] - quotient * b - productError(quotient, b) + a[1]) / b);
}

/** The sum of terms that begin at `first`, and in which term n is the one before × x² × `ratio(n)`. */
function series(first: Wide, x: Wide, ratio: (n: number) => readonly [over: number, under: number]): Wide {
  const square = multiply(x, x);
  let sum = first;
  let term = first;
  for (let n = 1; n <= MAX_TERMS && Math.abs(term[0]) > Math.abs(sum[0]) * NEGLIGIBLE; n++) {
    const [over, under] = ratio(n);
    term = divide(multiply(multiply(term, square), [over, 0]), under);
    sum = add(sum, term);
  }
  return sum;
}

/** The sine of `x` plus so many right angles. It is meant for angles of a few turns at most. */
function shiftedSine(x: number, rightAngles: number): number {
  const whole = Math.round(x / HALF_PI[0]);
  const rest = add([x, 0], multiply(HALF_PI, [-whole, 0]));
  const quadrant = (whole + rightAngles) & 3;
  const [value] =
    quadrant & 1
      ? series([1, 0], rest, (n) => [-1, (2 * n - 1) * 2 * n])
      : series(rest, rest, (n) => [-1, 2 * n * (2 * n + 1)]);
  return quadrant & 2 ? -value : value;
}

export function sin(x: number): number {
  return shiftedSine(x, 0);
}

export function cos(x: number): number {
  return shiftedSine(x, 1);
}

function smallArcsine(x: Wide): Wide {
  return series(x, x, (n) => [(2 * n - 1) * (2 * n - 1), 2 * n * (2 * n + 1)]);
}

/** Of a number from 0 to 1. */
export function asin(x: number): number {
  if (x <= 0.5) return smallArcsine([x, 0])[0];
  if (x === 1) return HALF_PI[0];
  // The series is slow near 1, where asin x = π/2 - 2 asin √((1 - x) / 2) serves.
  const square = (1 - x) / 2;
  const root = Math.sqrt(square);
  const exactRoot = normal(root, (square - root * root - productError(root, root)) / (2 * root));
  return add(HALF_PI, multiply(smallArcsine(exactRoot), [-2, 0]))[0];
}
