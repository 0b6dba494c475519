import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { fit } from '../../kit/drawing/fit';
import { OVERLAY_TOURS } from '../../narration/steps/overlay-tours';
import { CASES, faultsOf, headlineOf, ofKind } from './faults.test-helpers';
import { layoutOverlay } from './layout';

/** What a lesson's panel leaves of a window of 1280 by 720. */
const STAGE = { width: 684, height: 280 };

test.each(['PFADD k a b c', 'GEOADD k 13.36 38.11 Palermo 15.08 37.5 Catania', 'SETBIT k 700 1'])(
  'every picture of %s is whole beside a lesson',
  (line) => {
    const parts = new TestServer()
      .trace(line)
      .steps.flatMap(({ frame }) => frame.value?.parts ?? [])
      .filter(({ part }) => part === 'overlay');
    expect(parts).not.toEqual([]);
    for (const part of parts) {
      for (const language of ['en', 'zh']) {
        const { drawing, camera } = fit((room) => layoutOverlay(part, { ...room, language }), STAGE);
        expect(camera.x).toBeGreaterThan(0);
        expect(camera.x + drawing.width * camera.scale).toBeLessThan(STAGE.width);
      }
    }
  },
);

/** The overlay at each step of the lines, and after each line. */
function partsOf(lines) {
  const server = new TestServer();
  return lines
    .map((line) => server.trace(line))
    .flatMap(({ steps, after }) => [...steps.map(({ frame }) => frame), after.key])
    .flatMap((frame) => frame?.value?.parts ?? [])
    .filter(({ part }) => part === 'overlay');
}

const draw = (part) => layoutOverlay(part, CASES[0]);

test.each(Object.entries(OVERLAY_TOURS))(
  'every %s picture is legible on a stage and on a phone',
  (_, lines) => {
    const parts = partsOf(lines);
    const faults = CASES.flatMap((room) =>
      parts.flatMap((part) =>
        faultsOf(layoutOverlay(part, room), room).map((fault) => `${part.step} at ${room.width}: ${fault}`),
      ),
    );
    expect([...new Set(faults)]).toEqual([]);
  },
  60_000,
);

test('a count travels from the hash to its register, which rises only once', () => {
  const [hash, , raise, ...again] = partsOf(['PFADD k a', 'PFADD k a'])
    .filter(({ probe }) => probe)
    .map(draw);
  expect([hash, raise, again.at(-1)].map(headlineOf)).toEqual([
    'Count “a” without storing it',
    'A record run: the slot keeps 2',
    'No record: the slot stays at 2',
  ]);
  const [from, to] = [hash, raise].map((drawing) => ofKind(drawing, 'count')[0]);
  const register = ofKind(raise, 'register').find(({ data }) => data.index === 12711);
  expect(to.id).toBe(from.id);
  expect(to.x + to.width / 2).toBeCloseTo(register.x + register.width / 2);
});

test('a run reads from left to right, and every record leads to the estimate', () => {
  const parts = partsOf(['PFADD k ada ben cleo dev', 'PFADD k ivy']);
  const [hash, raise] = ['hll.hash', 'hll.raise'].map((kind) =>
    draw(parts.findLast(({ step }) => step === kind)),
  );
  const run = ofKind(hash, 'hash')[0].labels.filter(
    ({ spans: [{ font, tone }] }) => font === 'large' && tone === 'new',
  );
  expect(run.toSorted((a, b) => a.x - b.x).map(({ spans }) => spans[0].text)).toEqual(['0', '0', '1']);
  expect([hash, raise].map((drawing) => ofKind(drawing, 'record').length)).toEqual([4, 5]);
  expect([hash, raise].map((drawing) => ofKind(drawing, 'distinct')[0].data.value)).toEqual([4, 5]);
  expect(ofKind(raise, 'record').flatMap(({ mark, data }) => (mark ? data.value : []))).toEqual([3]);
});

test('neighbours share a long prefix, unless an edge runs between them', () => {
  const part = partsOf(['GEOADD k -0.0015 51.4779 ada -0.0016 51.4779 cleo 0.0015 51.4779 ben']).at(-1);
  const shared = Object.fromEntries(
    ofKind(draw(part), 'member').map(({ data }) => [data.member, data.shared]),
  );
  expect(shared.ben).toBe(0);
  expect(shared.ada).toBeGreaterThan(30);
});

test('a bitmap’s headline follows the bit', () => {
  expect(partsOf(['SETBIT k 1 1', 'SETBIT k 29 1']).map(draw).map(headlineOf).slice(-4)).toEqual([
    'The string grows to 4 bytes',
    'Bit 29 is in byte 3',
    'Bit 29 turns to 1',
    '2 of 32 bits set',
  ]);
});
