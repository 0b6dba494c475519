import { display, listOf, numberOf, same, type Value } from './value';

type Operators = Readonly<Record<string, (a: Value, b: Value) => Value>>;

export const COMPARISONS: Operators = {
  '=': same,
  '!=': (a, b) => !same(a, b),
  '<': (a, b) => numberOf(a) < numberOf(b),
  '<=': (a, b) => numberOf(a) <= numberOf(b),
  '>': (a, b) => numberOf(a) > numberOf(b),
  '>=': (a, b) => numberOf(a) >= numberOf(b),
  has: (a, b) => listOf(a).some((item) => same(item, b)),
};

export const ARITHMETIC: Operators = {
  '+': (a, b) => numberOf(a) + numberOf(b),
  '-': (a, b) => numberOf(a) - numberOf(b),
  '*': (a, b) => numberOf(a) * numberOf(b),
  '/': (a, b) => numberOf(numberOf(a) / numberOf(b)),
};

const numbers = (value: Value): number[] => listOf(value).map(numberOf);

/** Words that go before a query. */
export const FUNCTIONS: Readonly<Record<string, (value: Value) => Value>> = {
  count: (value) => listOf(value).length,
  sum: (value) => numbers(value).reduce((a, b) => a + b, 0),
  max: (value) => numberOf(numbers(value).reduce((a, b) => Math.max(a, b), -Infinity)),
  min: (value) => numberOf(numbers(value).reduce((a, b) => Math.min(a, b), Infinity)),
  sorted: (value) => listOf(value).map(display).sort(),
  lowbyte: (value) => (numberOf(value) & 0xff).toString(2).padStart(8, '0'),
  round: (value) => Math.round(numberOf(value)),
};
