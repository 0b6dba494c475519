import { beforeEach, expect, test, vi } from 'vitest';
import { Server } from '../server/server';
import { TestClient, testMachine } from '../testing';
import { ALL_HANDLERS } from './all';
import { ON_DEMAND_HANDLERS } from './on-demand';

test('there is a stand-in for each handler that is fetched later, and for no other', () => {
  expect(Object.keys(ON_DEMAND_HANDLERS).sort()).toEqual(Object.keys(ALL_HANDLERS).sort());
});

beforeEach(() => void vi.resetModules());

test.each([
  [['XADD x 1-1 a b'], '$3\r\n1-1\r\n'],
  [['MULTI', 'XADD x 1-1 a b', 'XLEN x', 'EXEC'], '*2\r\n$3\r\n1-1\r\n:1\r\n'],
  [[`EVAL "return redis.call('PFADD', 'h', 'a')" 0`], ':1\r\n'],
])('%s waits for code that nobody has fetched', async (lines, expected) => {
  const fresh = await import('./on-demand');
  const client = new TestClient(new Server(testMachine(), fresh.ON_DEMAND_HANDLERS));
  let raw;
  for (const line of lines) ({ raw } = await client.runAsync(line));
  expect(raw).toBe(expected);
});
