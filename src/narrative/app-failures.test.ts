import { expect, it } from 'vitest';
import { start } from '../world/session.test-helpers';
import { appFailure } from './app-failures';

it('the application’s own failures have Chinese, and Redis’s errors stay as they are', async () => {
  const { submit } = await start(0, { topology: 'replicas' });
  const { events } = await submit(':crash 6379\n:app port 6379\n:wait 1s');
  expect(appFailure(events.find(({ kind }) => kind === 'app.failing').vars.error, 'zh')).toBe('连不上主节点');
  expect(appFailure('READONLY', 'zh')).toBe('READONLY');
});
