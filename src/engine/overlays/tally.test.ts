import { expect, test } from 'vitest';
import { EMPTY } from '../data/bytes';
import { testMachine } from '../testing';
import { RawValue } from '../values/string';
import { Tallies } from './tally';

test('past its budget, a server forgets the tally that has been unused longest', () => {
  const machine = testMachine();
  const tallies = Tallies.of(machine);
  const values = [1, 2, 3].map(() => new RawValue(machine, EMPTY));
  const fill = (value, count) =>
    tallies.follow(value, [], (note) => {
      for (let low = 0; low < count; low++) note({ high: 0, low });
    });
  for (const value of values) tallies.start(value);
  fill(values[1], 300_000);
  fill(values[0], 10);
  fill(values[2], 1_000_000);
  expect(values.map((value) => tallies.count([value]))).toEqual([10, null, 1_000_000]);
}, 30_000);
