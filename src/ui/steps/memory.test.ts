import { expect, test } from 'vitest';
import { TestServer } from '../../engine/testing';
import { widthOf } from '../console/screen/wrap';
import { caption, placeInCode } from './caption';
import { MEMORY } from './memory';
import { MEMORY_TOURS } from './memory-tours';

const steps = Object.values(MEMORY_TOURS)
  .flatMap((lines) => {
    const server = new TestServer();
    return server.watch(() => {
      for (const line of lines) {
        if (typeof line === 'number') server.wait(line * 1000);
        else server.run(line);
      }
    });
  })
  .flatMap((trace) => trace.steps)
  .filter(({ kind }) => kind in MEMORY);

test('the tours reach every step of memory', () => {
  expect(new Set(steps.map(({ kind }) => kind))).toEqual(new Set(Object.keys(MEMORY)));
});

test('captions are whole sentences, and pseudo-code fits its panel', () => {
  for (const step of steps) {
    expect(caption(step, 'en')).toMatch(/^[^\p{Script=Han}]+\.$/u);
    expect(caption(step, 'zh')).toMatch(/\p{Script=Han}.*。$/u);
    expect(caption(step, 'en') + caption(step, 'zh')).not.toMatch(/undefined|null|NaN|Infinity| {2}/);
    const lines = Object.values(placeInCode(step).algorithm.lines).flat();
    expect(lines.filter((line) => widthOf(line) > 36)).toEqual([]);
  }
});

test('a key that the cycle deletes is not said to expire lazily', () => {
  const step = steps.find(({ kind }) => kind === 'key.expire');
  expect(caption(step, 'en')).toMatch(/active expiry\.$/);
});
