import { expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { see } from '../../../world/session.test-helpers';
import { hitFacts } from './history';

test('each hit ratio says which reads it covers, and that of all reads is always there', async () => {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  const after = async (lines) => {
    await session.submit(1, lines);
    return hitFacts(await see(session, 'eviction'), 'en').join('');
  };
  expect(await after('SET a 1')).toBe('');
  expect(await after('6 GET b\n:wait 2500ms')).toBe('0% hits in all, 0% in the last 2 s');
  expect(await after(':wait 9s\n2 GET a\n:wait 1s')).toBe('25% hits in all, 100% in the last 5 s');
  expect(await after(':wait 9s')).toBe('25% hits in all');
});
