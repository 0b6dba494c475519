import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { layoutOverlay } from '../../views/overlay/layout';
import { expectNarrated } from './captions.test-helpers';
import { OVERLAY } from './overlay';
import { OVERLAY_TOURS } from './overlay-tours';

const server = new TestServer();
const traces = Object.values(OVERLAY_TOURS).flatMap((lines) => lines.map((line) => server.trace(line)));
const steps = traces.flatMap((trace) => trace.steps).filter(({ kind }) => kind in OVERLAY);

test('the tours reach every step of the overlays', () => {
  expect(new Set(steps.map(({ kind }) => kind))).toEqual(new Set(Object.keys(OVERLAY)));
});

test('captions are whole sentences, and pseudo-code fits its panel', () => {
  for (const step of steps) expectNarrated(step);
});

test('every frame is bounded, and drawn within the stage', () => {
  const frames = [...steps.map(({ frame }) => frame), ...traces.map(({ after }) => after.key)];
  const parts = frames.flatMap(({ value }) => value?.parts ?? []).filter(({ part }) => part === 'overlay');
  expect(new Set(parts.map(({ overlay }) => overlay))).toEqual(new Set(Object.keys(OVERLAY_TOURS)));
  for (const part of parts) {
    expect(JSON.stringify(part).length).toBeLessThan(50_000);
    const room = { width: 746, height: 340, squeeze: 0 };
    const { items, links, width, height } = layoutOverlay(part, { ...room, language: 'en', details: false });
    expect(width).toBeLessThanOrEqual(room.width);
    expect(height).toBeLessThanOrEqual(room.height);
    expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
    const points = [...items.map(({ x, y }) => [x, y]), ...links.flatMap((link) => link.points)];
    expect(points.filter(([x, y]) => !(x >= 0 && y >= 0))).toEqual([]);
  }
}, 30_000);

test('the true count takes an element in when its register does', () => {
  const parts = new TestServer()
    .trace('PFADD uv a b a c d')
    .steps.flatMap(({ frame }) => frame.value?.parts ?? []);
  const drawn = parts.filter(({ overlay }) => overlay === 'hyperloglog');
  expect(drawn.map(({ truth }) => truth)).toEqual(drawn.map(({ estimate }) => estimate));
  expect(drawn.at(-1).truth).toBe(4);
});

test('GET shows a string as text again', () => {
  const own = new TestServer();
  own.run('SET s hello');
  expect(own.trace('BITCOUNT s').after.key.value.parts[0].overlay).toBe('bitmap');
  expect(own.trace('GET s').after.key.value.parts.map(({ part }) => part)).toEqual(['sds']);
});
