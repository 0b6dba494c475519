import { expect, test } from 'vitest';
import { Random } from '../../machine/random';
import { formatShortDouble } from './short-double';

test.for([
  [0.1, '0.1'],
  [-7.25, '-7.25'],
  [0.00001, '0.00001'],
  [1e-7, '1e-7'],
  [1e17, '1e+17'],
  [5e-324, '5e-324'],
  // Grisu2 cannot tell that one digit would do.
  [1e23, '99999999999999990000000'],
])('prints %s as %s', ([value, text]) => {
  expect(formatShortDouble(value)).toBe(text);
});

test('any double reads back exactly', () => {
  const random = new Random(1, 'doubles');
  for (let count = 0; count < 1000; count++) {
    const [value] = new Float64Array(Uint32Array.of(random.uint32(), random.uint32()).buffer);
    if (Number.isFinite(value)) expect(Number(formatShortDouble(value))).toBe(value);
  }
});
