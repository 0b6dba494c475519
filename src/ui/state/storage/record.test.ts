import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BREAKPOINTS, HOLDS, useClock } from '../clock';
import { usePlayer } from '../cursor';
import { useSession } from '../transcript';
import { useStage } from '../focus';
import { MILESTONES, useCursor } from '../../features/topology/store';
import { OVERVIEWS } from '../../features/topology/views';
import { useVersus, VERSIONS } from '../versus';
import { PICTURES, useSlots } from '../../views/slots/store';
import { start } from '../../../world/session.test-helpers';
import { currentPlace } from '../current';
import { readRecord, unneededFiles } from './record';

const RECORD = {
  version: 1,
  id: 'a',
  header: {},
  now: 0,
  lineCount: 1,
  lastLine: '',
  savedAt: 0,
  files: ['f'],
};
const db = fc.nat(2 ** 31 - 2);
const oneOf = (values) => fc.constantFrom(...values);

/** All that the stores behind a place can hold. */
const screens = fc.record({
  view: oneOf(Object.keys(useStage.getState().offsets)),
  db,
  key: fc.option(
    fc.record({ db, key: fc.string({ unit: fc.nat(255).map((code) => String.fromCharCode(code)) }) }),
  ),
  pinned: fc.boolean(),
  overview: fc.option(oneOf(OVERVIEWS)),
  paged: fc.sparseArray(fc.maxSafeNat()),
  player: fc.record({
    shown: fc.option(fc.record({ id: fc.string({ size: 'large' }) })),
    position: fc.integer({ min: -1 }),
    opened: fc.array(fc.nat()),
    past: fc.boolean(),
  }),
  clock: fc.record({
    hold: fc.option(oneOf(HOLDS)),
    breakpoints: fc.subarray([...BREAKPOINTS]),
    milestones: fc.subarray([...MILESTONES]),
  }),
  cursor: fc.record({
    at: fc.option(
      fc.oneof(
        fc.maxSafeInteger(),
        fc.integer().map((at) => at / 8),
      ),
    ),
    stop: fc.option(fc.string({ size: 'large' })),
    heartbeats: fc.boolean(),
    app: fc.boolean(),
  }),
  slots: fc.record({ picture: oneOf(PICTURES), key: fc.option(fc.string({ unit: 'binary' })) }),
  versus: fc.option(fc.record({ version: oneOf(VERSIONS), lines: fc.nat() }), { nil: undefined }),
  client: fc.integer({ min: 1, max: 99 }),
});

test.each(['single', 'cluster'])('whatever place is written on a %s run is read back', async (topology) => {
  const { status, trace } = await (await start(0, { topology })).submit('SET {b} 1');
  const property = fc.property(
    screens,
    ({ paged, player, clock, cursor, slots, versus, client, ...stage }) => {
      useStage.setState(({ offsets }) => ({ ...stage, offsets: { ...offsets, [stage.view]: paged } }));
      usePlayer.setState({ ...player, shown: player.shown && { ...trace, ...player.shown } });
      useClock.setState(clock);
      useCursor.setState(cursor);
      useSlots.setState(slots);
      useVersus.setState({ versus });
      useSession.setState({ status, client });
      const record = { ...RECORD, place: currentPlace() };
      expect(readRecord(structuredClone(record))).toEqual(record);
      expect(readRecord(JSON.parse(JSON.stringify(record)))).toEqual(record);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a bad place costs neither the run, nor its files, nor the sound parts of the place', () => {
  const sound = { ...currentPlace(), db: 20 };
  const parts = Object.keys(sound).filter((part) => part !== 'db');
  const property = fc.property(fc.anything(), oneOf(parts), (junk, part) => {
    expect(readRecord({ ...RECORD, place: junk })).toMatchObject(RECORD);
    expect(readRecord({ ...RECORD, place: { ...sound, [part]: junk } })?.place.db).toBe(20);
    expect(unneededFiles(['f', 'g'], [{ ...RECORD, place: junk }])).toEqual(['g']);
  });
  fc.assert(property, { seed: 1 });
});

test('no file is swept away while a record cannot be read', () => {
  expect(unneededFiles(['f', 'g'], [{ ...RECORD, version: 2 }])).toEqual([]);
});
