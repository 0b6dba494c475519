import fc from 'fast-check';
import { expect, it } from 'vitest';
import { swarm } from './swarm';

it('leaves a lone box where it wants to be', () => {
  expect(swarm([30], 10, 100, 3)).toEqual([{ offset: 30, row: 0 }]);
});

it('spreads a crowd to both sides of where it wants to be', () => {
  expect(swarm([50, 50, 50], 10, 100, 1).map(({ offset }) => offset)).toEqual([40, 50, 60]);
});

it('places as many as fit, inside the side and apart', () => {
  const wants = fc.array(fc.nat(120), { maxLength: 50 }).map((all) => all.toSorted((a, b) => a - b));
  const holds = (wanted) => {
    const places = swarm(wanted, 10, 105, 3);
    expect(places).toHaveLength(Math.min(wanted.length, 30));
    expect(places.filter(({ offset }) => offset < 0 || offset > 95)).toEqual([]);
    const touch = (a, b) => a !== b && a.row === b.row && Math.abs(a.offset - b.offset) < 10;
    expect(places.filter((a) => places.some((b) => touch(a, b)))).toEqual([]);
  };
  fc.assert(fc.property(wants, holds), { seed: 1 });
});
