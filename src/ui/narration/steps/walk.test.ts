import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { caption } from './caption';

const words = (count, word) => Array.from({ length: count }, (_, index) => word(index)).join(' ');

function traceOf(setup, line) {
  const server = new TestServer();
  for (const each of setup) server.run(each);
  return server.trace(line);
}

const walkOf = (setup, line) => traceOf(setup, line).steps.filter(({ kind }) => kind.startsWith('walk.'));

/** The texts of whatever a frame marks as the thing in hand. */
function inHand(node) {
  if (typeof node !== 'object' || node === null) return [];
  const own = node.mark === 'current' ? (node.text ?? node.key ?? []) : [];
  return [own, ...Object.values(node).map(inHand)].flat();
}

test.each(
  [
    ['DEBUG POPULATE 1000', 'KEYS *', 1000],
    [`HSET k ${words(40, (i) => `f${i} v`)}`, 'HGETALL k', 40],
    [`HSET k ${words(600, (i) => `f${i} v`)}`, 'HGETALL k', 600],
    [`SADD k ${words(40, String)}`, 'SMEMBERS k', 40],
    [`SADD k ${words(40, (i) => `m${i}`)}`, 'SMEMBERS k', 40],
    [`ZADD k ${words(40, (i) => `${i} m${i}`)}`, 'ZRANGE k 0 -1', 40],
    [`ZADD k ${words(40, (i) => `${i} m${i}`)}`, 'ZREVRANGEBYSCORE k 30 11', 20],
    [`RPUSH k ${words(5000, (i) => `item${i}`)}`, 'LRANGE k 0 -1', 5000],
    [`RPUSH k ${words(40, (i) => `item${i}`)}`, 'LPOS k item9 RANK -1', 31],
  ].map(([setup, line, total]) => ({ setup, line, total })),
)('$line shows four of $total elements, and then the rest in one step', ({ setup, line, total }) => {
  const steps = walkOf([setup], line);
  expect(steps.map(({ vars }) => vars.covers)).toEqual([1, 1, 1, 1, total - 4]);
  for (const { vars, frame } of steps)
    expect(inHand(frame)).toContain(vars.element ?? vars.key ?? vars.value);
});

test('KEYS opens on the keyspace', () => {
  expect(traceOf(['SET a 1'], 'KEYS *').lead).toBe('keyspace');
});

test('a list’s walk gives each index, and tells of a change of node', () => {
  const steps = walkOf(['CONFIG SET list-max-listpack-size 2', 'RPUSH k a b c d'], 'LRANGE k 1 2');
  expect(steps.map((step) => caption(step, 'en'))).toEqual([
    'Read “b”, at index 1.',
    'That node is finished, so follow its link and read “c”, at index 2.',
  ]);
});

test('neither a conversion nor LINDEX is told as a walk', () => {
  expect(walkOf(['SADD k 1 2'], 'SADD k a')).toEqual([]);
  expect(walkOf(['RPUSH k a b'], 'LINDEX k 1')).toEqual([]);
});
