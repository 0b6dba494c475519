import { expect, test } from 'vitest';
import { see, start } from '../../world/session.test-helpers';
import { DWELL_MS, moveFrom } from './pacing';
import { keyBeats } from './plot';

const TICK_MS = 100;

async function run(topology, lines, seed = 7) {
  const { session, submit } = await start(0, { topology, seed });
  const { status } = await submit(lines);
  return { beats: (await see(session, 'beats', { what: 'event' })).behind, now: status.now };
}

/** Goes through a run as the ticker does, and gives the real second at which each key beat is left. */
function play(beats, from, until, end?) {
  const left = [];
  let [at, passed, ms] = [from, 0, 0];
  while (at < until) {
    const { next, pace } = moveFrom({ behind: beats.slice(0, passed), ahead: beats.slice(passed) }, at, end);
    at += TICK_MS * 1000 * pace;
    ms += TICK_MS;
    if (!next || next.at > at) continue;
    [at, passed, ms] = [next.at, beats.indexOf(next) + 1, ms + DWELL_MS];
    left.push({ kind: next.kind, seconds: ms / 1000 });
  }
  return { left, seconds: ms / 1000 };
}

test.each([
  ['sentinel', 7, 'sentinel.elected'],
  ['sentinel', 8, 'sentinel.elected'],
  ['cluster', 7, 'cluster.promoted'],
  ['cluster', 8, 'cluster.promoted'],
])('a crash of a master plays in 30 to 60 s: %s, seed %i', async (topology, seed, won) => {
  const { beats, now } = await run(topology, ':app rate 5\n:wait 1s\n:crash 6379\n:wait 15s', seed);
  const { left } = play(beats, 1e6, now);
  expect(left.at(-1).seconds).toBeGreaterThan(30);
  expect(left.at(-1).seconds).toBeLessThan(60);
  const kinds = left.map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(['world.crash', won, 'app.writing']));
  // Every node suspects the master, and one of them speaks for all.
  const suspicion = kinds.findIndex((kind) => /sdown|pfail/.test(kind));
  expect(kinds.filter((kind) => kind === kinds[suspicion])).toHaveLength(1);
  expect(left[suspicion].seconds - left[suspicion - 1].seconds - DWELL_MS / 1000).toBeLessThan(3.5);
  expect(moveFrom({ behind: beats, ahead: [] }, now).pace).toBe(1);
});

test('key beats do not depend on what comes after them', async () => {
  const { beats } = await run('sentinel', ':crash 6379\n:wait 15s');
  const all = keyBeats(beats);
  for (const [index, key] of all.entries())
    expect(keyBeats(beats.slice(0, beats.indexOf(key) + 1))).toEqual(all.slice(0, index + 1));
});

test('with nothing going on it runs at real time', () => {
  expect(moveFrom({ behind: [], ahead: [] }, 0).pace).toBe(1);
});

test('a long wait that has been run is played in a few seconds', async () => {
  const { beats, now } = await run('replicas', ':isolate 6380\n:wait 3m');
  const { left, seconds } = play(beats, 0, now, now);
  expect(left.map(({ kind }) => kind)).toEqual(['world.partition', 'repl.masterLost']);
  expect(seconds).toBeLessThan(15);
});
