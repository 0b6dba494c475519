import { expect, it } from 'vitest';
import { Session } from '../../../../world/session';
import { see } from '../../../../world/session.test-helpers';
import { layoutCounter } from '../../eviction/counter';
import { layoutVictim } from '../../eviction/victim';
import { layoutExpiry } from '../../expiry/layout';
import { layoutBytes, layoutCounting, layoutTopKeys } from '../../memory/bytes';
import { layoutSlabs } from '../../memory/slabs';
import { MEMORY } from './memory';

const ofCensus =
  (layout) =>
  ({ census }, options) =>
    census ? layout(census, 0, options) : layoutCounting(null, options);

const LAYOUTS = {
  expiry: [layoutExpiry],
  eviction: [layoutVictim, layoutCounter],
  memory: [ofCensus(layoutBytes), ofCensus(layoutTopKeys), layoutSlabs],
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
    SHOWS[id]({ steps, frame, series: await see(session, 'series') });

    const frames = [frame, ...steps.slice(0, 5).map((step) => step.frame)].filter(
      (each) => each.view === view,
    );
    const options = { width: 572, height: 280, squeeze: 2, language: 'en', details: false };
    for (const drawing of frames.flatMap((each) => LAYOUTS[view].map((layout) => layout(each, options)))) {
      const items = drawing.items.filter((item) => !item.backdrop);
      expect(items.filter((a) => items.some((b) => a !== b && overlap(a, b))).map((item) => item.id)).toEqual(
        [],
      );
      expect(drawing.width).toBeLessThanOrEqual(572.01);
      expect(drawing.height).toBeLessThanOrEqual(280.01);
    }
  },
  30_000,
);
