import { describe, expect, test } from 'vitest';
import { eventsOf, see, start } from '../../../world/session.test-helpers';
import { describe as describeEvent } from '../../../narrative/describe';
import { meaningOf } from '../../narration/events/meanings';
import { emphasisOf } from '../sentinel/emphasis';
import { focusOf, watchersOf } from '../sentinel/watchers';
import { progressOf } from './common/flight';
import { boundsOf, overlap, SMALL } from './common/words';
import { masterToCrash } from './controls/lines';
import { contextOf } from './scene/context';
import { layOutScene, roomIn, spokenIn } from './scene/layout';
import { layOutSequence } from './sequence/layout';

/** In pixels, without the row of buttons: presenting, the workbench, beside a lesson, and a phone. */
const STAGES = [
  { width: 1280, height: 420 },
  { width: 1080, height: 400 },
  { width: 760, height: 400 },
  { width: 390, height: 340 },
];
const ROOM = roomIn(STAGES[0]).size;

function draw({ frame, events }, { language = 'en', room = ROOM, front = false } = {}) {
  const context = contextOf(frame, events, language);
  const watchers = watchersOf(frame, 'mymaster');
  const emphasise = front
    ? (node) => emphasisOf(node, watchers, focusOf(watchers, null).belief.choice, context)
    : undefined;
  const scene = layOutScene(context, room, { details: false, emphasise });
  const spoken = spokenIn(scene, context, room, frame.messages, null, true);
  const figure = (name) => scene.figures.find(({ words }) => words[0].text === name);
  const headline = scene.headline.map(({ text }) => text).join(' ');
  return {
    ...scene,
    headline,
    spoken,
    figure,
    says: (name) => figure(name).words.map(({ text }) => text),
    titles: scene.headline,
  };
}

async function play(topology, script) {
  const { session, submit } = await start(0, { topology });
  const now = async () => ({ frame: await see(session, 'network'), events: [...(await eventsOf(session))] });
  const after = async (lines) => {
    const { entries } = await submit(lines);
    expect(entries.flatMap(({ output }) => output).filter(({ kind }) => kind === 'refused')).toEqual([]);
    return now();
  };
  /** The moment of each event in the next seconds. */
  const through = async (seconds) => {
    const moments = [await now()];
    const end = moments[0].frame.at + seconds * 1e6;
    for (let { at } = moments[0].frame; at < end; { at } = moments.at(-1).frame) {
      await session.advanceTo({ what: 'event' }, Math.min(2e6, end - at));
      await session.advance(500);
      moments.push(await now());
    }
    return moments;
  };
  return { session, after, through, first: await after(script) };
}

/** Whatever is cut short, too small, outside the room or on top of something else. */
function faultsOf({ titles, figures, edges, spoken }, room) {
  const notes = [...edges, ...spoken].flatMap(({ note }) => note ?? []);
  const placed = figures.flatMap(({ body, words }) =>
    words
      .filter(({ text }) => text)
      .map((each) => ({ ...each, x: each.x + body.x, y: each.y + body.y, body })),
  );
  const all = [...titles, ...placed, ...notes.map(({ words }) => words)];
  const blocks = figures.flatMap(({ body, blocks: own }) =>
    own.map((block) => ({ ...block, x: block.x + body.x, y: block.y + body.y })),
  );
  return all.flatMap((words) => {
    const box = boundsOf(words);
    const faults = {
      cut:
        words.text.endsWith('…') &&
        !words.text.includes('ID ') &&
        !notes.some((note) => note.words === words),
      small: words.size < SMALL,
      outside:
        box.x < 0 ||
        box.y < 0 ||
        box.x + box.width > room.width + 0.5 ||
        box.y + box.height > room.height + 0.5,
      onWords: all.some((other) => other !== words && overlap(box, boundsOf(other))),
      onShape: [...figures.map(({ body }) => body), ...blocks].some(
        (shape) => shape !== words.body && overlap(box, shape),
      ),
    };
    return Object.keys(faults)
      .filter((fault) => faults[fault])
      .map((fault) => `${fault} at ${Math.round(room.width)}: ${words.text}`);
  });
}

function expectLegible(moments, fronts = [false]) {
  const faults = new Set();
  for (const { size: room } of STAGES.map(roomIn))
    for (const language of ['en', 'zh'])
      for (const front of fronts)
        for (const moment of moments)
          for (const fault of faultsOf(draw(moment, { language, room, front }), room)) faults.add(fault);
  expect([...faults]).toEqual([]);
}

const inTurn = (list) => list.filter((each, index) => each !== list[index - 1]);
const anonymous = (text) => text.replace(/\b(?:S\d|[B-F])\b/g, '_').replace(/\d+/g, '#');
const places = (moment) =>
  draw(moment)
    .figures.filter(({ dial }) => dial)
    .map(({ site, body }) => [site, body]);

test('no text is under 18 px when presenting', () => {
  expect(roomIn(STAGES[0]).scale * SMALL).toBeGreaterThanOrEqual(18);
});

test.each([
  [':crash 6379', ['6380 closed none', '6381 closed none']],
  [':powercut 6379', ['6380 silent none', '6381 silent none']],
  [':pause 6380', ['6380 silent none', '6381 open none']],
  [':isolate 6381', ['6380 open none', '6381 silent both']],
  [':partition 6381 -> 6379', ['6380 open none', '6381 silent back']],
])('after %s, a closed socket and silence are told apart', async (fault, expected) => {
  const { first } = await play('replicas', `SET a 1\n${fault}\n:wait 500ms`);
  expect(draw(first).edges.map(({ to, state, cut }) => `${to} ${state} ${cut}`)).toEqual(expected);
  expectLegible([first]);
});

test('a wall stands between any two sides, and an application that reaches both is on neither', async () => {
  const { after } = await play('sentinel', ':app');
  const cutBy = async (line) => {
    const moment = await after(`:heal\n${line}`);
    expectLegible([moment]);
    const { cutOff, walls, wallName, oneWay, headline } = draw(moment);
    expect(wallName.words.text).toBe('network cut');
    expect(walls.length).toBeGreaterThan(0);
    return [
      cutOff
        .map(({ site }) => site)
        .sort()
        .join(),
      oneWay,
      headline,
    ];
  };
  expect(await cutBy(':isolate 6379 app')).toEqual([
    '6379,app',
    false,
    'A and the application are cut off from the rest',
  ]);
  expect(await cutBy(':partition 6379 / 6380 6381 26379 26380 26381')).toEqual([
    '6379',
    false,
    'A is cut off from the rest',
  ]);
  expect(await cutBy(':partition 6379 -> 6380 6381 26379 26380 26381')).toEqual([
    '6379',
    true,
    'A is cut off from the rest',
  ]);
  expect(await cutBy(':isolate 6380\n:isolate 26381')).toEqual([
    '26381,6380',
    false,
    'The network is cut into 3 parts',
  ]);
  // Those that are cut off together stand together.
  const { cutOff } = draw(await after(':heal\n:isolate 6381 26380 app'));
  expect(new Set(cutOff.map(({ x }) => x)).size).toBe(2);
});

describe.each([
  [
    'sentinel',
    [
      'Master A has crashed, and the others start counting',
      '_ is elected to lead the failover',
      '_ picks _ to be the new master',
      '_ has taken over as master',
    ],
    ['is A down?', 'vote for me?', 'I vote for _', 'become master', 'follow _'],
  ],
  [
    'cluster',
    [
      'Master A has crashed, and the others start counting',
      'A has failed; its replica _ will ask for votes',
      '_ asks for votes: it has #, and needs #',
      '_ has taken over as master',
    ],
    ['A has failed', 'vote for me?', 'you have my vote'],
  ],
])('a failover of %s', (topology, story, talk) => {
  test('is told by headlines, timers, votes and plain messages, while the nodes stay', async () => {
    const { session, first, after, through } = await play(topology, ':app rate 2\n:wait 1s');
    await after(`:crash ${masterToCrash(first.frame, '6379').port}`);
    const moments = await through(12);
    const scenes = moments.map((moment) => draw(moment));
    expect(places(moments.at(-1))).toEqual(places(first));
    expect(
      inTurn(scenes.map(({ headline }) => anonymous(headline)).filter((each) => story.includes(each))),
    ).toEqual(story);
    const said = scenes.flatMap(({ spoken }) =>
      spoken.flatMap(({ note }) => (note ? anonymous(note.words.text.replace(/^\w+: /, '')) : [])),
    );
    expect(said).toEqual(expect.arrayContaining(talk));
    expect(scenes.at(-1).figures.filter(({ pile, state }) => pile && state === 'up')).toEqual([]);
    const figures = scenes.flatMap((scene) => scene.figures);
    expect(figures.some(({ ring }) => ring?.until - ring?.from === 5e6)).toBe(true);
    expect(figures.some(({ dots }) => dots.length === 3 && dots.filter(({ cast }) => cast).length >= 2)).toBe(
      true,
    );
    expectLegible(moments, topology === 'sentinel' ? [false, true] : [false]);

    const { frame, events } = moments.at(-1);
    for (const event of events)
      for (const language of ['en', 'zh'])
        expect(describeEvent(event, language).sentence).not.toMatch(/undefined|NaN|null/);
    const { messages } = await see(session, 'history', { from: 0, to: frame.at, app: false });
    const meanings = messages.map((message) => meaningOf(message, 'en')).join('\n');
    expect(meanings).toMatch(/asks for a vote/);
    expect(meanings).toMatch(/vote in (this )?epoch( \d+ has gone|\.)/);
    // A cluster's master has one replica, so no sibling is left to resynchronise.
    expect(/go on from byte \d+/.test(meanings)).toBe(topology === 'sentinel');
  }, 60_000);

  test('behind a wall piles up typed writes, which then go', async () => {
    const { first, after, through } = await play(
      topology,
      'SET b 0\n:wait 1s\n:isolate 6379\nINCR b\nINCR b\nINCR b',
    );
    expect(draw(first).says('A')).toContain('3 writes only here');
    const split = await through(15);
    expect(draw(split.at(-1)).headline).toBe('Two masters: 3 writes on A will be lost');
    expect(
      draw(split.at(-1))
        .figure('A')
        .blocks.filter(({ kind }) => kind === 'doomed'),
    ).toHaveLength(3);
    await after(':heal');
    const healed = await through(25);
    expect(draw(healed.at(-1)).figure('A').pile).toEqual({ kind: 'lost', count: 3 });
    expectLegible([...split, ...healed]);
  }, 60_000);
});

test('a full sync on a slow link fills the replica’s ring', async () => {
  const { first } = await play(
    'replicas',
    'DEBUG POPULATE 700\n:add replica\n:link 6379 6382 bandwidth 1kb\n:wait 10s',
  );
  const { figure, says } = draw(first);
  expect(figure('D').ring.share).toBeGreaterThan(0.2);
  expect(says('D')).toContain(`full sync: ${Math.floor(100 * figure('D').ring.share)}%`);
  expectLegible([first]);
});

test('a vote that the candidate has not counted is said to be on its way', async () => {
  const { after, through } = await play('cluster', ':wait 1s');
  await after(':crash 6379');
  const ballots = (await through(12))
    .map((moment) => draw(moment))
    .filter(({ headline }) => headline.startsWith('D asks for votes'));
  const saying = ({ says }, words) => ['B', 'C'].filter((name) => says(name).includes(words)).length;
  for (const scene of ballots) expect(scene.headline).toContain(`it has ${saying(scene, 'voted for D')},`);
  expect(ballots.some((scene) => saying(scene, 'vote on its way to D') > 0)).toBe(true);
}, 60_000);

test('a forced failover says so, and counts no votes', async () => {
  const { first } = await play('sentinel', ':on 26379 SENTINEL FAILOVER mymaster\n:wait 150ms');
  for (const front of [false, true]) {
    expect(draw(first, { front }).says('S1')).toContain('leader: forced, no vote');
    expect(draw(first, { front }).figure('S1').dots).toEqual([]);
  }
});

test('the Sentinels view shows the rule that chose the replica', async () => {
  const { first } = await play('sentinel', ':on 6381 CONFIG SET replica-priority 10\n:crash 6379\n:wait 10s');
  const { says } = draw(first, { front: true });
  expect([says('C').slice(3, 5), says('B').slice(3, 5)]).toEqual([
    ['✓ chosen', 'priority 10'],
    ['loses on priority', 'priority 100'],
  ]);
});

test.each([
  [15, 2],
  [30, 1],
  [10, 3],
  [3, 3],
])('%i shards of %i stay legible', async (count, size) => {
  const { first } = await play('cluster', ':app\n:crash 6379\n:wait 3s');
  const [, master, , replica] = first.frame.nodes;
  const nodes = Array.from({ length: count * size }, (_, index) => ({
    ...(index < count ? master : replica),
    port: 7000 + index,
    site: String(7000 + index),
    name: index < 26 ? String.fromCodePoint(65 + index) : `A${String.fromCodePoint(39 + index)}`,
    master: index < count ? null : 7000 + (index % count),
  }));
  expectLegible([{ frame: { ...first.frame, nodes, messages: [], connections: [] }, events: [] }]);
});

test('the sequence diagram skips the silence, says so, and gives each label its room', async () => {
  const { session, first } = await play('sentinel', ':wait 1s\n:crash 6379\n:wait 8s');
  const { frame, events } = first;
  const { messages: history } = await see(session, 'history', { from: 0, to: frame.at });
  const said = new Set();
  for (const { size: room } of STAGES.map(roomIn))
    for (const language of ['en', 'zh'])
      events.forEach((event, index) => {
        const [behind, ahead] = [events.slice(0, index + 1), events.slice(index + 1)];
        const moment = {
          frame: { ...frame, at: event.at },
          events: behind,
          ahead,
          message: null,
          history,
          flights: [],
        };
        const { marks, words, lanes } = layOutSequence(
          moment,
          contextOf(frame, behind, language),
          '6379',
          room,
          frame.at,
        );
        expect(marks.find((mark) => mark.event === event).label).not.toBeNull();
        const rects = [
          ...words,
          ...lanes.map(({ name }) => name),
          ...marks.flatMap(({ label }) => label ?? []),
        ].map(boundsOf);
        expect(rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)))).toEqual([]);
        said.add(words.map(({ text }) => text).join(' '));
      });
  expect([...said].join()).toMatch(/[45]\.\d+ s skipped/);
});

test('a message waits at a cut, and goes on when it is healed', () => {
  const message = { sentAt: 100, dueAt: 200, arrivesAt: 1000, lost: false };
  const along = [99, 120, 500, 975, 1000].map((time) => progressOf(message, time, 0.4));
  expect(along).toEqual([null, 0.2, 0.4, 0.75, null]);
});
