import { expect, test } from 'vitest';
import { beatRange, chosen, endingWith, holdMs, wholeRange } from './range';

const events = (...kinds) =>
  kinds.map((kind, id) => ({ at: id * 1e6, kind, event: { id, kind, vars: { port: 6379, epoch: 1 } } }));

function filmed(beats, time) {
  const { range, keys } = beatRange(beats, time);
  const takes = beats.map((beat) => ({ id: beat.event.id, key: keys.has(beat) }));
  return chosen(takes, range).map(({ id }) => id);
}

const TWO_FAULTS = events(
  'repl.loaded',
  'world.crash',
  'sentinel.sdown',
  'sentinel.sdown',
  'sentinel.switch',
  'sentinel.switch',
  'world.pause',
  'world.crash',
  'sentinel.sdown',
);

test.each([
  ['before any fault', 0, [1, 2, 4]],
  ['in the first', 5e6, [1, 2, 4]],
  ['between two that come together', 6e6, [6, 7, 8]],
  ['at the end', 9e6, [6, 7, 8]],
])('a failover is offered without its echoes, %s', (_, time, ids) => {
  expect(filmed(TWO_FAULTS, time)).toEqual(ids);
});

test('without a fault, the dozen beats up to the player are offered', () => {
  const beats = events(...Array(40).fill('app.master'));
  expect(beatRange(beats, 20e6).range).toEqual({ from: 9, to: 20, keysOnly: false });
  expect(beatRange(beats, 0).range).toEqual({ from: 0, to: 11, keysOnly: false });
});

test('a lab’s outcome is offered only after its last line', () => {
  const upTo = (to) => endingWith(['a', 'b'], { from: 0, to, keysOnly: false }, 'outcome');
  expect(upTo(1)).toEqual({ takes: ['a', 'b', 'outcome'], range: { from: 0, to: 2, keysOnly: false } });
  expect(upTo(0).range.to).toBe(0);
});

test('a long command is offered up to the limit', () => {
  expect([wholeRange(5).to, wholeRange(5000).to]).toEqual([4, 99]);
});

test('a caption stays for as long as it takes to read', () => {
  expect(['OK', 'a'.repeat(100), '字'.repeat(30), 'a'.repeat(900)].map(holdMs)).toEqual([
    1800, 5000, 5200, 8000,
  ]);
});
