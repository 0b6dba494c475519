import { expect, it } from 'vitest';
import { CAUSE_NAMES } from '../console/mystery-directives';
import { printed, reopen, start } from '../session.test-helpers';
import { mysteryOf } from './perform';

const caseOf = (session) => session.look(async ({ runner }) => mysteryOf(runner.world));

/** Every cause for which the tools that the lesson teaches find evidence. */
async function suspects(ask) {
  const log = await ask('SLOWLOG GET');
  const info = await ask('INFO');
  const above0 = (field) => new RegExp(`^${field}:[1-9]`, 'm').test(info);
  const evidence = {
    command: log.includes('"KEYS"'),
    bigkey: log.includes('"DEL"'),
    expiry: above0('expired_keys'),
    eviction: above0('evicted_keys'),
    fork: above0('latest_fork_usec'),
    disk: above0('aof_enabled'),
  };
  expect(log.includes('empty')).toBe(!evidence.command && !evidence.bigkey);
  return CAUSE_NAMES.filter((name) => evidence[name]);
}

it('each cause stalls a reader, leaves only its own evidence, and is not announced', async () => {
  const { session, submit, ask } = await start();
  const met = [];
  for (const seed of [3, 4, 1, 12, 14, 2]) {
    const update = await submit(`:mystery ${seed}`);
    const { cause, usual, slowest } = await caseOf(session);
    met.push(cause);
    expect(slowest).toBeGreaterThan(3 * usual);
    expect(printed(update)).toMatch(/^A GET usually takes [^\n]*$/);
    expect(update.entries.flatMap(({ landmarks }) => landmarks)).toEqual([]);
    expect(await suspects(ask)).toEqual([cause]);
  }
  expect(met).toEqual(['fork', 'disk', 'expiry', 'eviction', 'command', 'bigkey']);
}, 120_000);

it('counts guesses, moves on to another cause, and replays', async () => {
  const { session, run, ask } = await start();
  await ask(':mystery 14');
  expect(await ask(':mystery blame fork')).toMatch(/^That is not it/);
  expect(await ask(':mystery blame command')).toMatch(/^Right.*SCAN/);
  expect(await caseOf(session)).toMatchObject({ guesses: 2, solved: true });
  await ask(':mystery');
  const next = await caseOf(session);
  expect(next).toMatchObject({ opened: 2, guesses: 0, solved: false });
  expect(next.cause).not.toBe('command');
  expect(await caseOf((await reopen(run)).session)).toEqual(next);
}, 120_000);

it('refuses what it cannot do, and leaves the user’s keys alone', async () => {
  const { ask, run } = await start();
  expect(await ask(':mystery blame fork')).toMatch(/^No case is open/);
  expect(await ask(':mystery blame weather')).toContain(':mystery [seed');
  await ask('SET pet cat');
  expect(await ask(':mystery')).toMatch(/needs a single server with none/);
  expect(await ask('GETDEL pet')).toBe('"cat"');
  await ask('CONFIG SET requirepass tide');
  expect(await ask(':mystery')).toMatch(/would not set the case up: NOAUTH/);
  await ask(':crash');
  expect(await ask(':mystery')).toMatch(/Connection refused/);
  expect(run.lines.filter(({ text }) => text.startsWith(':mystery'))).toEqual([]);
});
