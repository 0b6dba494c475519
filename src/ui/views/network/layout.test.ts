import { describe, expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { eventsOf, see } from '../../../world/session.test-helpers';
import { suggest } from '../../features/suggestions/experiments';
import { textWidth } from '../../kit/drawing/measure';
import { describe as describeEvent } from '../../narration/events/describe';
import { meaningOf } from '../../narration/events/meanings';
import { arrange } from './arrange';
import { progressOf } from './flight';
import { layOutGraph } from './layout';
import { pageFor } from './common/page';
import { layOutSequence } from './sequence';

const ROOM = { width: 746, height: 190 };

async function play(topology, script) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  expect(await session.create({ seed: 1, startDate: 1_700_000_000_000, topology })).toMatchObject({
    ok: true,
  });
  const look = async (lines) => {
    const { entries } = await session.submit(1, lines);
    expect(entries.flatMap(({ output }) => output).filter(({ kind }) => kind === 'refused')).toEqual([]);
    const [frame, events] = [await see(session, 'network'), await eventsOf(session)];
    return { frame, events, graph: layOutGraph(frame, events, ROOM, 'en') };
  };
  return { session, look, ...(await look(script)) };
}

const replication = ({ edges }) =>
  edges.filter(({ kind }) => kind === 'replication').map(({ to, state, cut }) => `${to} ${state} ${cut}`);
const places = ({ boxes }) => boxes.map(({ site, x, y }) => [site, x, y]);
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test.each([
  [':crash 6379', ['6380 closed none', '6381 closed none']],
  [':powercut 6379', ['6380 silent none', '6381 silent none']],
  [':pause 6380', ['6380 silent none', '6381 open none']],
  [':isolate 6381', ['6380 open none', '6381 silent both']],
  [':partition 6381 -> 6379', ['6380 open none', '6381 silent back']],
])('after %s, a closed socket and silence are told apart', async (fault, expected) => {
  expect(replication((await play('replicas', `${fault}\n:wait 500ms`)).graph)).toEqual(expected);
});

test('the smaller side of a partition is marked, and an application joins no sides', async () => {
  const { graph, look } = await play('sentinel', ':app\n:isolate 6379 app');
  expect([...graph.cutOff.keys()]).toEqual(['6379', 'app']);
  const bridged = await look(':heal\n:partition 6379 / 6380 6381 26379 26380 26381');
  expect([...bridged.graph.cutOff.keys()]).toEqual(['6379']);
});

describe.each(['sentinel', 'cluster'])('in a failover of %s', (topology) => {
  test('the boxes stay, and all that happens has its words', async () => {
    const { session, graph, frame, look } = await play(topology, ':app rate 2\n:wait 1s');
    const after = await look(`${suggest(frame)[0].line}\n:wait 12s`);
    expect(places(after.graph)).toEqual(places(graph));
    const masters = ({ boxes }) => boxes.filter(({ role, state }) => role === 'master' && state === 'up');
    expect(masters(after.graph)).toHaveLength(masters(graph).length);
    expect(masters(after.graph)).not.toEqual(masters(graph));

    for (const event of after.events)
      for (const language of ['en', 'zh'])
        expect(describeEvent(event, language).sentence).not.toMatch(/undefined|NaN|null/);
    const { messages } = await see(session, 'history', {
      from: 0,
      to: after.frame.at,
      heartbeats: false,
      app: false,
    });
    const meanings = messages.map((message) => meaningOf(message, 'en')).join('\n');
    expect(meanings).toMatch(/asks for a vote/);
    expect(meanings).toMatch(/vote in (this )?epoch( \d+ has gone|\.)/);
    // A cluster's master has one replica, so no sibling is left to resynchronise.
    expect(/go on from byte \d+/.test(meanings)).toBe(topology === 'sentinel');
  });
});

test('labels of the sequence diagram do not cover each other, and the current one is there', async () => {
  const { session, frame, events } = await play('sentinel', ':crash 6379\n:wait 8s');
  const upTo = events.slice(0, events.findIndex(({ kind }) => kind === 'sentinel.vote') + 1);
  const page = pageFor(upTo.at(-1).at, 2e6, null);
  const history = await see(session, 'history', {
    from: page.from,
    to: page.from + page.span,
    heartbeats: false,
  });
  const moment = { frame, events: upTo, ahead: events.slice(upTo.length), message: null, page, history };
  const labelled = layOutSequence(moment, '6379', ROOM, 'en').marks.filter(({ label }) => label);
  expect(labelled.map(({ event }) => event.id)).toContain(upTo.at(-1).id);
  const rects = labelled.map(({ label: { text, x }, y }) => {
    const width = textWidth(text, 'note');
    return { x: x - width / 2, y, width, height: 11 };
  });
  expect(rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)))).toEqual([]);
});

test.each([
  [15, 2],
  [30, 1],
  [10, 3],
])('%i shards of %i fit the stage with room for their ports', (count, size) => {
  const shards = Array.from({ length: count }, (_, shard) =>
    Array.from({ length: size }, (_, i) => `${7000 + shard * size + i}`),
  );
  const room = { width: 746, height: 215 };
  const boxes = [...arrange({ sentinels: [], servers: [], shards, clients: ['app'] }, room).values()];
  expect(boxes).toHaveLength(31);
  for (const box of boxes) {
    expect(box.width).toBeGreaterThan(textWidth('× 7000', 'title'));
    expect(Math.max(box.x + box.width - room.width, box.y + box.height - room.height)).toBeLessThan(0.5);
    expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
  }
});

test('a message waits at a cut, and goes on when it is healed', () => {
  const message = { sentAt: 100, dueAt: 200, arrivesAt: 1000, lost: false };
  const along = [99, 120, 500, 975, 1000].map((time) => progressOf(message, time, 0.4));
  expect(along).toEqual([null, 0.2, 0.4, 0.75, null]);
});

test('a page holds still until the player leaves it', () => {
  const page = pageFor(5e6, 1e6, null);
  expect(pageFor(5.4e6, 1e6, page)).toBe(page);
  for (const at of [0, 4.5e6, 5.7e6]) {
    const { from, span } = pageFor(at, 1e6, page);
    expect(at - from).toBeGreaterThanOrEqual(0);
    expect(at - from).toBeLessThan(0.9 * span);
  }
});
