import fc from 'fast-check';
import { expect, test } from 'vitest';
import { start } from '../../../world/session.test-helpers';
import { VIEWS } from '../../views';
import { currentPlace } from '../place';
import { useRun } from '../store';
import { provideViews } from '../views';
import { BREAKPOINTS, HOLDS, MILESTONES, VERSIONS } from './place';
import { readRecord, unneededFiles } from './record';

provideViews(VIEWS);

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
const beat = fc.record({ kind: fc.string(), site: fc.string({ size: 'large' }), occurrence: fc.nat() });
const moment = fc.record(
  { line: fc.integer({ min: -1 }), at: fc.option(fc.maxSafeInteger()), beat },
  { requiredKeys: ['line', 'at'], noNullPrototype: true },
);

/** All that the state behind a place can hold. */
const screens = fc.record({
  view: oneOf(Object.keys(VIEWS)),
  db,
  key: fc.option(
    fc.record({ db, key: fc.string({ unit: fc.nat(255).map((code) => String.fromCharCode(code)) }) }),
  ),
  pinned: fc.boolean(),
  paged: fc.array(fc.maxSafeNat()),
  picture: fc.string(),
  typed: fc.option(fc.string({ unit: 'binary' })),
  moment: fc.option(moment),
  work: fc.option(moment),
  position: fc.integer({ min: -1, max: 9 }),
  opened: fc.array(fc.nat(9)),
  past: fc.boolean(),
  part: fc.option(fc.nat()),
  hold: fc.option(oneOf(HOLDS)),
  breakpoints: fc.subarray([...BREAKPOINTS]),
  milestones: fc.subarray([...MILESTONES]),
  heartbeats: fc.boolean(),
  app: fc.boolean(),
  versus: fc.option(fc.record({ version: oneOf(VERSIONS), lines: fc.nat() }), { nil: undefined }),
  client: fc.integer({ min: 1, max: 99 }),
});

test.each(['single', 'cluster'])('whatever place is written on a %s run is read back', async (topology) => {
  const { status, trace } = await (await start(0, { topology })).submit('SET {b} 1');
  const property = fc.property(screens, ({ paged, picture, work, ...rest }) => {
    const own = { offsets: { [rest.view]: paged }, pictures: { [rest.view]: picture } };
    useRun.setState({ ...rest, ...own, status, shown: work && { ...trace, name: work } });
    const record = { ...RECORD, place: currentPlace() };
    expect(readRecord(structuredClone(record))).toEqual(record);
    expect(readRecord(JSON.parse(JSON.stringify(record)))).toEqual(record);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a bad place costs neither the run, nor its files, nor the sound parts of the place', () => {
  const sound = { ...currentPlace(), db: 20 };
  const parts = [...Object.keys(sound), 'step', 'cursor', 'overview', 'slots'].filter(
    (part) => part !== 'db',
  );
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
