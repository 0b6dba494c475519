import { describe, expect, it } from 'vitest';
import { Bed, request } from '../../../world/cluster/bed.test-helpers';
import { expectTidy, ROOMS } from '../board/tidy.test-helpers';
import { layoutHash } from './hash';
import { bins, dots, Grid, ownedPieces, parseSpan, WHOLE, zoomed } from './map-layout';
import { layoutMigration, preambleOf, sceneAt, stopsOf } from './migration';
import { beliefOf } from './owners';
import { layoutRequest } from './request';
import { story } from './story';

const name = (port) => String.fromCharCode(65 + port - 6379);
const options = { name, width: 740, height: 300, squeeze: 0, language: 'en', details: false };
const STAGE = { width: 740, height: 200 };
const textOf = ({ labels }) => labels.map(({ spans }) => spans.map(({ text }) => text).join('')).join('|');
const captions = (picture, slots, language = 'en') =>
  story({
    pictures: { slots: picture },
    frames: { slots, laterSlots: slots },
    kept: {},
    lineCount: 0,
  }).steps.map(({ caption }) => caption(language));
const tidy = (layout) => {
  for (const room of ROOMS) expectTidy(layout({ ...room, name }), room);
};

describe('the map', () => {
  it('finds every slot where it draws it, at every zoom', () => {
    for (let window = WHOLE, level = 0; level < 5; level++, window = zoomed(window, 1, 16_383)) {
      const grid = new Grid(window, STAGE);
      for (let slot = window.first; slot < window.first + window.size; slot += 7) {
        const [{ x, y, width, height }] = grid.pieces({ first: slot, last: slot });
        expect(grid.slotAt([x + width / 2, y + height / 2])).toBe(slot);
      }
      expect(window).toEqual({ first: 16_384 - 16_384 / 4 ** level, size: 16_384 / 4 ** level });
    }
  });

  it('names each of 15 masters, and shows a range of one slot', () => {
    const bed = Bed.formed(15, 0);
    bed.tool('move 5 6380');
    const pieces = ownedPieces(new Grid(WHOLE, STAGE), beliefOf({ cluster: bed.view(6379) }), name);
    expect(new Set(pieces.map(({ label }) => label.slice(0, 1)).filter(Boolean)).size).toBe(15);
    expect(pieces.find(({ first }) => first === 5)).toMatchObject({ width: 2, range: { port: 6380 } });
  });

  it('loses no key in its bins', () => {
    const counts = Uint32Array.from({ length: 16_384 }, (_, slot) => slot % 3);
    expect(bins(new Grid(WHOLE, STAGE), counts).reduce((sum, { value }) => sum + value, 0)).toBe(16_383);
  });

  it('draws a dot for each key, and says when one stands for more', () => {
    const [grid, counts] = [new Grid(WHOLE, STAGE), new Uint32Array(16_384)];
    [counts[5], counts[9000]] = [3, 1];
    expect(dots(grid, counts)).toMatchObject({ each: 1, all: { length: 4 } });
    const { each, all } = dots(grid, counts.fill(100));
    expect(all.length).toBeLessThan(3000);
    expect(each * all.length).toBeGreaterThanOrEqual(1_638_400);
  });

  it('reads a range as it is typed', () => {
    expect([' 5 ', '0–999', '9-1', '16384', ''].map(parseSpan)).toEqual([
      { first: 5, last: 5 },
      { first: 0, last: 999 },
      null,
      null,
      null,
    ]);
  });
});

it('goes from a key to its node', () => {
  const bed = Bed.formed(3, 0);
  const look = (key) => bed.desk.frame({ slot: null, key });
  const { items } = layoutHash(look('foo{bar}{zap}').hash, beliefOf({ cluster: bed.view(6379) }), 4, options);
  expect(items.filter(({ data }) => data?.stage).map((item) => textOf(item).split('|')[0])).toEqual([
    'foo{bar}{zap}',
    'bar',
    '37829',
    '5061',
    'A',
  ]);
  tidy((room) => layoutHash(look('foo{bar}{zap}').hash, beliefOf({ cluster: bed.view(6379) }), 4, room));
  expect(captions('key', look('foo{}{bar}'))[1]).toContain('first pair of braces is empty');
});

it('draws a request that meets a slot on the move, and the move key by key', () => {
  const bed = Bed.formed(3, 0);
  const client = bed.desk.client(bed.network.station('app'), [6379]);
  bed.ask(6379, 'MSET {bar}1 a {bar}2 b');
  const { run } = bed.start('move 5061 6380 --cluster-pipeline 1 --pause 100ms');
  bed.wait(250_000);
  client.send('{bar}2', request('GET {bar}2'), () => {});
  bed.until(() => run.done);
  const slots = bed.desk.frame({ slot: null, key: null });

  const answers = layoutRequest(slots.journeys[0], 2, options).items.filter(({ data }) => data?.hop);
  expect(answers.map(textOf)).toEqual(['1 ASK 5061 → B', '2 ASKING · "b"']);

  const index = stopsOf(slots.record).findIndex(({ kind }) => kind === 'migrate');
  const keys = layoutMigration(sceneAt(slots.record, index, null), options).items.filter(
    ({ data }) => data?.key,
  );
  expect(keys.map(({ data, mark }) => [data.key, data.on, mark])).toEqual([
    ['{bar}1', 6379, undefined],
    ['{bar}2', 6380, 'new'],
  ]);
  tidy((room) => layoutRequest(slots.journeys[0], 2, room));
  for (const stop of stopsOf(slots.record).keys())
    tidy((room) => layoutMigration(sceneAt(slots.record, stop, null), room));
  expect(
    stopsOf(slots.record)
      .slice(0, 3)
      .map(({ kind }) => kind),
  ).toEqual(['other', 'importing', 'migrating']);
  const checks = preambleOf(slots.record).length;
  expect(captions('migration', slots)[0]).toContain(`checks the cluster with ${checks} commands`);
  const { items } = layoutMigration(sceneAt(slots.record, 0, null), { ...options, details: true });
  expect(items.filter(({ id }) => id.startsWith('folded'))).toHaveLength(checks);
  expect(textOf(items[0])).toBe('Slot 5061 is on A');
  for (const language of ['en', 'zh'])
    expect(
      [...captions('request', slots, language), ...captions('migration', slots, language)].join(),
    ).not.toMatch(/null|undefined/);
});
