import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { stopsOf } from '../../state/stops';
import { foldCaption } from './fold';

test('a fold tells what happened in the order in which it did', () => {
  const server = new TestServer();
  server.run('CONFIG SET zset-max-listpack-entries 2');
  server.run('ZADD z 1 a 2 b');
  const { steps } = server.trace('ZADD z 3 c 4 d');
  const folds = stopsOf(steps, 'key', [])
    .filter(({ kind }) => kind === 'fold')
    .map(({ from, to }) => foldCaption(steps.slice(from, to + 1), 'en'));
  expect(folds).toContainEqual(expect.stringMatching(/^Add “c” to .*; look for “d” in .*\(not there\)\.$/));
});
