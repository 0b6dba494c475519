import { expect, it } from 'vitest';
import { TestServer } from '../testing';
import { frameEviction } from './eviction-frame';

/** The ranking at each step of an eviction of every key, with or without the step in focus. */
function rankings(policy, focused) {
  const test = new TestServer();
  const { server } = test;
  for (let i = 0; i < 12; i++) test.run(`SET k${i} v EX ${100 + ((7 * i) % 12)}`);
  const seen = [];
  const step = (source, kind, vars) => {
    if (!kind.startsWith('evict.')) return;
    const { keys, coverage } = frameEviction(server, focused ? { source, event: { kind, vars } } : undefined);
    seen.push({ kind, coverage, keys: Object.fromEntries(keys.map(({ key, value }) => [key, value])) });
  };
  server.machine.trace = { begin() {}, step, end() {} };
  test.run(`CONFIG SET maxmemory-policy ${policy} maxmemory 1`);
  test.run('PING');
  return seen;
}

it.each(['allkeys-lru', 'allkeys-random', 'volatile-ttl'])(
  'under %s, the ranking that steps share is the one that a fresh look gives',
  (policy) => {
    const shared = rankings(policy, true);
    expect(shared.filter(({ kind }) => kind === 'evict.victim')).toHaveLength(12);
    expect(shared).toEqual(rankings(policy, false));
  },
);
