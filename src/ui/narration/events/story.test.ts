import { expect, test } from 'vitest';
import { see, start } from '../../../world/session.test-helpers';
import { eventsIn } from '../../state/beats';
import { chaptersOfBeats } from './chapters';
import { describe } from '../../../narrative/describe';
import { namer } from '../../../narrative/names';

async function play(topology, lines, seed = 7) {
  const { session, submit } = await start(0, { topology, seed });
  const { status, entries } = await submit(lines);
  const { behind } = await see(session, 'beats', { what: 'event' });
  const chapters = chaptersOfBeats(behind, status.now);
  return {
    entries,
    chapters,
    names: chapters.map(({ name }) => name).join(' '),
    events: eventsIn(behind),
    name: namer(status.nodes),
  };
}

const FAILOVER = 'fault silence suspect agree elect promote tell';
const ALONE = ':on 26379 SENTINEL SET mymaster quorum 1 failover-timeout 10000';
const UNFIT = ':on 6380 CONFIG SET replica-priority 0\n:on 6381 CONFIG SET replica-priority 0\n:wait 11s';

test.each([
  ['sentinel', ':crash 6379\n:wait 15s\n:restart 6379\n:wait 18s', `${FAILOVER} heal resync`],
  ['cluster', ':crash 6379\n:wait 12s\n:restart 6379\n:wait 7s', `${FAILOVER} heal resync`],
  [
    'sentinel',
    ':app rate 5\n:wait 1s\n:isolate 6379 app\n:wait 15s\n:heal\n:wait 18s',
    `${FAILOVER} heal resync`,
  ],
  ['replicas', ':isolate 6380\n:wait 65s\n:heal\n:wait 2s', 'fault silence timeout heal resync'],
  [
    'replicas',
    ':crash 6379\n:wait 2s\n:on 6380 REPLICAOF NO ONE\n:on 6381 REPLICAOF 127.0.0.1 6380\n:wait 1s',
    'fault silence promote tell',
  ],
  ['sentinel', ':crash 26380 26381 6379\n:wait 10s', 'fault silence suspect noQuorum'],
  [
    'sentinel',
    `${ALONE}\n:crash 26380 26381 6379\n:wait 28s`,
    'fault silence suspect agree elect noMajority retry elect',
  ],
  ['sentinel', `${UNFIT}\n:crash 6379\n:wait 9s`, 'fault silence suspect agree elect noReplica retry'],
  ['cluster', ':crash 6379 6380\n:wait 15s', 'fault silence suspect noQuorum'],
  ['cluster', ':crash 6379 6382\n:wait 15s', 'fault silence suspect agree noReplica'],
])('%s after %j', async (topology, lines, expected) => {
  const { names, chapters, events, name } = await play(topology, lines);
  expect(names).toBe(expected);
  const times = chapters.map(({ at }) => at);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  for (const event of events)
    for (const language of ['en', 'zh'] as const) {
      const { sentence } = describe(event, language, { name });
      expect(sentence).not.toMatch(/undefined|NaN|null|\b2?63[78]\d\b|[\da-f]{6}…|offset/);
      expect(sentence.length).toBeLessThan(115);
    }
});

/** Slow links between the Sentinels let several stand before any hears of another. */
const rivals = (delay) =>
  `:link 26379 26380 delay ${delay}\n:link 26379 26381 delay ${delay}\n:link 26380 26381 delay ${delay}`;

test('a vote that nobody wins is split', async () => {
  const { names } = await play('sentinel', `${rivals('400ms')}\n:crash 6379\n:wait 20s`);
  expect(names).toBe('fault silence suspect agree elect split retry');
});

test('a Sentinel that loses to another says so, and opens no chapter', async () => {
  const { names, events, name } = await play(
    'sentinel',
    `${UNFIT}\n:link 26379 26381 delay 400ms\n:on 26379 SENTINEL SET mymaster quorum 1\n:on 26381 SENTINEL SET mymaster quorum 1\n:crash 6379\n:wait 20s`,
  );
  const lost = events.find(({ kind }) => kind === 'sentinel.not-elected');
  const won = events.find(({ kind }) => kind === 'sentinel.elected');
  expect(describe(lost, 'en', { name, events }).sentence).toBe(
    `${name(lost.site)} stands down: it lost the election to ${name(won.site)}.`,
  );
  expect(names).toBe('fault silence suspect agree elect noReplica retry');
});

test('Details has the IDs and offsets', async () => {
  const { events } = await play('replicas', ':on 6380 REPLICAOF NO ONE');
  const promoted = events.find(({ kind }) => kind === 'repl.promote');
  expect(describe(promoted, 'en', { exact: true }).sentence).toMatch(/offset \d+.*ID [\da-f]{6}…/);
});

test('the keyspace’s rehashing does not fill the console during a failover', async () => {
  const { entries } = await play('sentinel', ':app rate 20\n:wait 3s\n:crash 6379\n:wait 12s');
  expect(entries.flatMap(({ landmarks }) => landmarks)).toEqual([]);
});
