import { expect, test } from 'vitest';
import { reopen, start } from '../session.test-helpers';

test('a long run keeps each client’s last lines, and gives back its first without changing', async () => {
  const { submit, run } = await start();
  await submit('30 INCR n\nSET other 1', 2);
  await submit(`SET first 1\n${'INCR n\n'.repeat(4100)}`);
  const { session, opened } = await reopen(run);
  expect(opened.entries).toHaveLength(1002);
  expect(opened.entries.slice(0, 3).map(({ input }) => input)).toEqual([
    '30 INCR n',
    'SET other 1',
    'INCR n',
  ]);

  const first = await session.transcript(4);
  expect(first.slice(2).map(({ input, output }) => [input, output[0].text])).toEqual([
    ['SET first 1', 'OK'],
    ['INCR n', '(integer) 31'],
  ]);
  expect((await session.trace(first[2].trace)).after.key.name.label).toBe('first');
  expect((await session.submit(1, 'GET n')).entries[0].output[0].text).toBe('"4130"');
});
