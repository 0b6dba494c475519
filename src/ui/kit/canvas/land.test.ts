import { expect, test } from 'vitest';
import { LAND } from './land';

test('no coast is drawn straight across the map', () => {
  const rings = LAND.split('Z').map((ring) =>
    ring
      .slice(1)
      .split('L')
      .map((point) => point.split(',').map(Number)),
  );
  expect(rings.length).toBeGreaterThan(100);
  const leaps = rings.flatMap((ring) =>
    ring.filter(([x, y], at) => y < 90 && Math.abs(x - ring.at(at - 1)[0]) > 90),
  );
  expect(leaps).toEqual([]);
});
