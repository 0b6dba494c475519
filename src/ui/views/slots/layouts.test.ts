import { describe, expect, it } from 'vitest';
import { Bed, request } from '../../../world/cluster/bed.test-helpers';
import { storyOf } from '../../state/story';
import { layoutHash } from './hash';
import { bins, Grid, ownedPieces, parseSpan, WHOLE, zoomed } from './map-layout';
import { layoutMigration, sceneAt } from './migration';
import { beliefOf } from './owners';
import { layoutRequest } from './request';

const options = { width: 740, height: 300, squeeze: 0, language: 'en', details: false };
const STAGE = { width: 740, height: 200 };
const textOf = ({ labels }) => labels.map(({ spans }) => spans.map(({ text }) => text).join('')).join('|');
const captions = (picture, slots, language = 'en') =>
  storyOf({ picture, slots, belief: [], journey: null, step: null }, language).steps.map(
    ({ caption }) => caption,
  );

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
    const pieces = ownedPieces(new Grid(WHOLE, STAGE), beliefOf({ cluster: bed.view(6379) }));
    expect(new Set(pieces.map(({ label }) => label.slice(0, 4)).filter(Boolean)).size).toBe(15);
    expect(pieces.find(({ first }) => first === 5)).toMatchObject({ width: 2, range: { port: 6380 } });
  });

  it('loses no key in its bins', () => {
    const counts = Uint32Array.from({ length: 16_384 }, (_, slot) => slot % 3);
    expect(bins(new Grid(WHOLE, STAGE), counts).reduce((sum, { value }) => sum + value, 0)).toBe(16_383);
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
    '6379',
  ]);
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
  expect(answers.map(textOf)).toEqual(['1 ASK 5061 → 6380', '2 ASKING · "b"']);

  const index = slots.record.steps.findIndex(({ kind }) => kind === 'migrate');
  const keys = layoutMigration(sceneAt(slots.record, index, null), options).items.filter(
    ({ data }) => data?.key,
  );
  expect(keys.map(({ data, mark }) => [data.key, data.on, mark])).toEqual([
    ['{bar}1', 6379, undefined],
    ['{bar}2', 6380, 'new'],
  ]);
  for (const language of ['en', 'zh'])
    expect(
      [...captions('request', slots, language), ...captions('migration', slots, language)].join(),
    ).not.toMatch(/null|undefined/);
});
