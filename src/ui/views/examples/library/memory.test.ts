import { expect, it } from 'vitest';
import { Session } from '../../../../world/session';
import { see } from '../../../../world/session.test-helpers';
import { roomFor } from '../../board/marks';
import { PICTURES } from '../../board/pictures';
import { layoutEviction } from '../../eviction/layout';
import { layoutExpiry } from '../../expiry/layout';
import { layoutMemory } from '../../memory/layout';
import { CASES, faultsOf, headlineOf, ofKind } from '../../overlay/faults.test-helpers';
import { MEMORY } from './memory';

const LAYOUTS = { expiry: layoutExpiry, eviction: layoutEviction, memory: layoutMemory };
/** The stage at its largest scale gives a picture its least room. */
const ROOMS = [
  ...CASES,
  ...CASES.map((room) => ({ ...room, width: room.width * 0.8, height: room.height * 0.8 })),
];

/** What an example's picture says, at some step or after them all. */
const SAYS = {
  lazyExpiry: '1 expired, yet still in memory',
  lruVictim: 'Redis looks at 5 of 15 keys',
  outOfMemory: 'Memory is full: writes are refused',
  holes: '125 slabs held, 25 would do',
  defrag: 'Moving data out, to empty a slab',
};

const varsOf = (steps, kind) => steps.filter((step) => step.kind === kind).map(({ vars }) => vars);
const slowest = ({ points }, from) =>
  Math.max(...points.filter(({ at }) => at >= from).map((point) => point.maxLatency));

/** What each example's title promises. */
const SHOWS = {
  lazyExpiry: ({ frame }) => expect(frame.counts).toMatchObject({ stale: 1, lazy: 1 }),
  activeExpiry({ steps, frame }) {
    expect(varsOf(steps, 'expire.decide').map(({ verdict }) => verdict)).toEqual(['again', 'again', 'clean']);
    expect(frame.counts.stale).toBeGreaterThan(0);
  },
  massExpiry: ({ series }) => expect(slowest(series, 5e6)).toBeGreaterThan(10 * slowest(series, 7e6)),
  lruVictim: ({ frame }) => expect(frame.victim.better).toBeGreaterThan(0),
  lfuCounter: ({ frame }) =>
    expect(frame.keys.slice(-3).map(({ key }) => key)).toEqual(['shop', 'news', 'home']),
  outOfMemory: ({ steps }) => expect(varsOf(steps, 'evict.refuse')).toHaveLength(1),
  scanPollution({ frame }) {
    const ratio = (second) =>
      frame.history[second].hits / (frame.history[second].hits + frame.history[second].misses);
    expect(ratio(17)).toBeLessThan(ratio(13) - 0.3);
  },
  comparePolicies: ({ frame }) => expect(frame.counts.keys).toBe(0),
  byteCensus: ({ frame }) =>
    expect(Object.fromEntries(frame.census.byType.map(({ name, keys }) => [name, keys]))).toEqual({
      string: 3500,
      hash: 300,
      zset: 1,
    }),
  bigKeys: ({ frame }) =>
    expect([frame.census.biggest[0].key, frame.census.hottest[0].key]).toEqual(['fans', 'user:7']),
  unlink({ series }) {
    const [del, unlink] = series.points.flatMap(({ command }) => command?.latency ?? []).slice(-2);
    expect(del).toBeGreaterThan(10 * unlink);
  },
  holes: ({ frame }) => expect(frame.census.totals.holes).toBeGreaterThan(3 * frame.census.totals.data),
  defrag: ({ steps }) => expect(varsOf(steps, 'defrag.move').length).toBeGreaterThan(10),
};

const overlap = (a, b) =>
  a.x < b.x + b.width - 0.01 && b.x < a.x + a.width - 0.01 && a.y < b.y + b.height && b.y < a.y + a.height;

it.each(MEMORY)(
  '$id shows what it says, and draws nothing over anything else',
  async (example) => {
    const { id, seed = 1, setup, command, view } = example;
    const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
    await session.create({ seed, startDate: 1_700_000_000_000 });
    const updates = [await session.submit(1, setup.join('\n')), await session.submit(1, command)];
    const outputs = updates.flatMap(({ entries }) => entries.flatMap(({ output }) => output));
    expect(outputs.filter(({ kind }) => kind === 'refused')).toEqual([]);
    const steps = updates[1].trace?.trace.steps ?? [];
    const frame = await see(session, view, { count: true });
    const series = await see(session, 'series');
    SHOWS[id]({ steps, frame, series });

    const own = steps.filter((step) => step.frame.view === view).slice(0, 6);
    const subjects = [{ frame }, ...own.map((step) => ({ frame: step.frame, step: step.kind }))];
    const draw = (picture, subject, options) =>
      LAYOUTS[view](picture, { series, outcome: null, ...subject }, options);
    const faults = new Set();
    for (const picture of PICTURES[view])
      for (const subject of subjects)
        for (const options of [...ROOMS, { ...CASES[0], details: true }].map(roomFor)) {
          const drawing = draw(picture, subject, options);
          const items = drawing.items.filter((item) => !item.backdrop && !item.data?.series);
          const found = [
            ...faultsOf(drawing, options),
            ...items
              .filter((a) => items.some((b) => a !== b && overlap(a, b)))
              .map((item) => `${item.id} is covered`),
            ...(ofKind(drawing, 'headline')[0].title ? [`${headlineOf(drawing)} is cut`] : []),
          ];
          for (const fault of found) faults.add(`${picture} at ${options.width}: ${fault}`);
        }
    expect([...faults]).toEqual([]);
    if (id in SAYS)
      expect(
        subjects.map((subject) => headlineOf(draw(example.picture, subject, roomFor(CASES[0])))),
      ).toContain(SAYS[id]);
  },
  30_000,
);
