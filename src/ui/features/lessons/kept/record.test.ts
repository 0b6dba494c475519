import fc from 'fast-check';
import { expect, test } from 'vitest';
import { latest } from './attempts';
import fixture from './fixtures/version-1.json';
import second from './fixtures/version-2.json';
import { firstUndone, merge, readProgress, readProgressFile, writeProgress } from './record';

const saved = JSON.stringify(fixture, null, 2);

const whole = { lessons: fixture.lessons, attempts: [], claims: [] };

test('version 1 is read whole', () => expect(readProgress(saved)).toEqual(whole));

test('version 2 is read, and written as it was', () => {
  expect(JSON.parse(writeProgress(readProgress(JSON.stringify(second))))).toEqual(second);
});

test('the later answer wins, in whatever order the copies come', () => {
  const attempt = fc.record({
    lesson: fc.constantFrom('dicts', 'scan'),
    question: fc.constant('interview'),
    outcome: fc.constantFrom('right', 'wrong'),
    at: fc.nat(3),
  });
  const property = fc.property(fc.array(attempt), (all) => {
    const kept = latest(all);
    expect(latest(all.toReversed())).toEqual(kept);
    for (const { lesson, at } of all)
      expect(kept.find((it) => it.lesson === lesson).at).toBeGreaterThanOrEqual(at);
  });
  fc.assert(property, { seed: 1 });
});

test('a file with a BOM and CRLF reads the same', async () => {
  const file = new Blob([`\ufeff${saved.replaceAll('\n', '\r\n')}`]);
  expect(await readProgressFile(file)).toEqual(whole);
});

test.each([
  ['notJson', saved.slice(0, 40)],
  ['foreign', '{"redscope":1}'],
  ['newer', '{"redscopeProgress":3}'],
  ['damaged', saved.replace('"pages": 5', '"pages": -5')],
  ['damaged', JSON.stringify(second).replace('partly', 'maybe')],
  ['large', ' '.repeat(1_000_001)],
])('a bad file is refused as %s', async (cause, text) => {
  expect(await readProgressFile(new Blob([text]))).toBe(cause);
});

test('two halves make a finished lesson', () => {
  const half = (done: number[]) => ({ id: 'scan', pages: 4, done, finished: false });
  expect(firstUndone(half([0, 2]))).toBe(1);
  expect(merge([half([0, 2])], [half([3, 1])])).toEqual([{ ...half([0, 1, 2, 3]), finished: true }]);
});

test('a merge loses nothing, in either order, and can be repeated', () => {
  const copy = fc.array(
    fc.record({
      id: fc.constantFrom('dicts', 'scan', 'constructor'),
      pages: fc.integer({ min: 1, max: 5 }),
      done: fc.array(fc.nat(4)),
      finished: fc.boolean(),
    }),
  );
  const property = fc.property(copy, copy, (a, b) => {
    const merged = merge(a, b);
    expect(merge(b, a)).toEqual(merged);
    expect(merge(merged, a)).toEqual(merged);
    for (const { id, done, finished } of [...a, ...b]) {
      const kept = merged.find((lesson) => lesson.id === id)!;
      expect(kept.done).toEqual(expect.arrayContaining(done));
      expect(kept.finished || !finished).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});
