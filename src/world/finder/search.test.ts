import { describe, expect, it } from 'vitest';
import { DEFAULT_BUILD } from '../../engine/machine/profile';
import { datasetDigest } from '../../engine/server/digest';
import { printed, see, start } from '../session.test-helpers';
import { readChoice } from '../labs/choice';
import { explore } from './explore';
import { questFor } from './search';

const scheduleIn = (text) => text.split('\n').filter((line) => /^:(lab (step|pause|crash)|wait) /.test(line));

describe(':lab search', () => {
  it.each([
    ['flash-sale naive', '', 'oversold', 6, /raced: A’s GET stock \(line \d+\) and B’s DECR stock/],
    ['consistency delete-second', '', 'stale', 5, /raced: R1’s SELECT.* and W1’s UPDATE/],
    ['locks setnx', '', 'stuck', 2, /crash came between A’s SETNX.* and A’s EXPIRE/],
    ['locks watchdog', '', 'overlap', 4, /raced: A’s EVAL lock.* and B’s EVAL lock/],
    ['locks nxpx', 'stolen', 'stolen', 6, /raced: A’s SET lock.* and B’s SET lock/],
    ['breakdown naive', '', 'stampede', 3, /raced: A’s GET hot.* and B’s GET hot/],
    ['multilevel pubsub', '', 'stale', 7, /raced: A’s GET price.* and Admin’s SET price/],
    ['lock-kinds two', '', 'deadlock', 10, /raced: A’s EVAL lock.lua x.* and B’s EVAL lock/],
    ['redlock replica', '', 'overlap', 4, /raced: A’s SET lock.* and B’s SET lock/],
    ['blank example', '', 'broken', 6, /raced: A’s GET likes.* and B’s SET likes/],
    ['lock-kinds plain', '', 'deadlock', 4, /No two lines raced/],
  ])('in %s prints lines that reproduce the violation', async (lab, only, count, length, raced) => {
    const { ask, session } = await start();
    const answer = await ask(`:wait 1234567us\n:lab start ${lab}\n:lab search ${only}`);
    expect(answer).toMatch(raced);
    expect(answer).toContain(`type :lab race ${lab} and then`);
    const lines = scheduleIn(answer);
    expect(lines).toHaveLength(length);
    await ask(`:lab race ${lab}\n${lines.slice(0, -1).join('\n')}`);
    expect((await see(session, 'lab')).counts[count]).toBe(0);
    await ask(lines.at(-1));
    expect((await see(session, 'lab')).counts[count]).toBe(1);
  });

  it.each([
    ['flash-sale watch', "await redis('WATCH', 'stock');", '', 'orders for a stock of 1'],
    ['breakdown mutex', 'await naive(tools)', 'await load(tools)', 'repeats a load'],
    ['consistency binlog', '< newest', '< 0', 'The cache keeps'],
    [
      'multilevel versions',
      "await redis('MULTI');",
      "await redis('INCR', 'version');\nawait redis('SET', 'price', price);\nreturn;",
      'after it changed',
    ],
    ['rate-limits sliding', '>= limit', '> limit', 'let in within a second'],
    ['flash-sale once', '<= 0', '< 0', 'orders for a stock of 1'],
    ['flash-sale lua', 'orders.create', 'orders.make', 'not a function'],
  ])('finds a mistake that is put into %s', async (lab, sound, mistake, detail) => {
    const { ask, session } = await start();
    await ask(`:lab race ${lab}`);
    const code = (await see(session, 'lab')).code.en;
    expect(code).toContain(sound);
    const answer = await ask(`:lab edit "${code.replace(sound, mistake)}"\n:lab search`);
    expect(answer).toContain(detail);
    expect(await ask(`:lab race ${lab}\n${scheduleIn(answer).join('\n')}`)).toContain(detail);
  });

  it('keeps the controls that were set', async () => {
    const { ask } = await start();
    const answer = await ask(':lab race flash-sale lua stock 5 twice 100\n:lab search');
    expect(answer).toMatch(/second order[^]*:lab race flash-sale lua stock 5 twice 100 and/);
  });

  it('gives its bounds when nothing fails, and leaves the run as it was', async () => {
    const { submit, session } = await start();
    const { status } = await submit(':lab race flash-sale lua\n:lab step A');
    const before = await see(session, 'lab');
    const update = await submit(':lab search');
    expect(printed(update)).toMatch(
      /^No failing schedule among the \d+ tried\. That is no proof.*\n.*up to 2 forced switches\. Bounds: 2 jobs for A, 1 job for B; no pauses/,
    );
    expect([update.lines, update.status]).toEqual([[], status]);
    expect(await see(session, 'lab')).toEqual(before);
  });

  it('leaves Lua as new for the servers that come after it', async () => {
    const probe = `EVAL "local t = {} for i = 1, 500 do t[i] = {i} end return {tostring(t[500]), collectgarbage('count')}" 0`;
    // More servers than there are spare interpreters, so that the last has a new one.
    const answers = [];
    await (await start()).ask(':lab race flash-sale lua\n:lab search');
    for (let count = 0; count < 7; count++) answers.push(await (await start()).ask(probe));
    expect(answers[0]).toContain('table: ');
    expect(new Set(answers).size).toBe(1);
  });

  it('tells its progress, and can be stopped', async () => {
    const { ask, submit, session, stopAtPause } = await start(5);
    await submit(':lab race lock-kinds fair');
    const told = [];
    session.listen((progress) => told.push(progress));
    stopAtPause(12);
    expect(await ask(':lab search')).toContain('The search was stopped');
    expect(told.at(-1).task).toBe('search');
    expect(told.at(-1).fraction).toBeGreaterThan(0);
    expect(await ask(':lab step A')).toContain('A EVAL');
  });

  it.each([
    [':lab search', 'No lab is running'],
    [':lab race locks\n:lab search done', 'Choose from stuck, stolen, overlap'],
  ])('refuses %j', async (script, why) => {
    expect(await (await start()).ask(script)).toContain(why);
  });
});

describe('pruning', () => {
  /** Every state that the schedules pass through, as the checker and the workers have it. */
  async function statesOf(words, scope, brute) {
    const breathe = () => undefined;
    const subject = { ...(await readChoice(words.split(' '), true)), seed: 1, profile: DEFAULT_BUILD };
    const states = new Set();
    const visit = ({ scene, world }, { turns }) => {
      const { workers, facts, violations } = scene.frame();
      const heard = workers.map(({ name, state, doing }) => [
        state,
        doing,
        turns.filter(({ move }) => move.worker === name).map(({ label, result }) => label + result),
      ]);
      const data = [
        datasetDigest(world.server.databases),
        facts.filter(({ value }) => !value.endsWith(' s')),
      ];
      states.add(JSON.stringify([heard, data, violations.map(({ count }) => count)]));
    };
    // With no violation to look for, neither search ends early.
    const { tried, covered } = await explore(await questFor(subject, breathe, [], scope), {
      breathe,
      brute,
      visit,
    });
    expect(covered).toBe(scope.switches);
    return { states, tried };
  }

  it.each([
    ['flash-sale naive', { jobs: { A: 1, B: 1 }, switches: 4 }],
    ['consistency delete-first', { jobs: { W1: 1, R1: 1, R2: 1 }, crashes: [], switches: 1 }],
    ['consistency update-second', { jobs: { W1: 1, R1: 1 }, switches: 3 }],
    ['locks nxpx', { crashes: ['A'], switches: 1 }],
  ])('loses no state of %s that brute force reaches', async (words, scope) => {
    const [pruned, whole] = [await statesOf(words, scope, false), await statesOf(words, scope, true)];
    expect(pruned.states).toEqual(whole.states);
    expect(pruned.tried).toBeLessThanOrEqual(whole.tried);
    if (words.endsWith('first')) expect(pruned.tried).toBeLessThan(whole.tried);
  });
});
