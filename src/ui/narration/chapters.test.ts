import { expect, test } from 'vitest';
import { start } from '../../world/session.test-helpers';
import { chaptersOfSteps } from './chapters';

test.each([
  ['SET other 1', 'store'],
  ['DEL name', 'remove'],
  ['GETDEL name', 'remove'],
  ['PERSIST name', 'remove'],
])('%s has the chapter “%s”, and not its opposite', async (line, name) => {
  const { submit } = await start();
  await submit('SET name Ada EX 100');
  const { trace } = await submit(line);
  const names = chaptersOfSteps(trace.trace.steps).map((chapter) => chapter.name);
  expect(names.filter((each) => each === 'store' || each === 'remove').slice(-1)).toEqual([name]);
});
