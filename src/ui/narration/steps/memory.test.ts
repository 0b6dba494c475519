import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { caption } from './caption';
import { expectNarrated } from './captions.test-helpers';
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
  for (const step of steps) expectNarrated(step);
});

test('a key that the cycle deletes is not said to expire lazily', () => {
  const step = steps.find(({ kind }) => kind === 'key.expire');
  expect(caption(step, 'en')).toMatch(/active expiry\.$/);
});
