import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { CASES, faultsOf, headlineOf, ofKind } from '../overlay/faults.test-helpers';
import { layoutStream } from './layout';

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index));
const TASKS = [...times(4, (i) => `XADD k ${i + 1}-0 do wash`), 'XGROUP CREATE k workers 0'];
const LONG = [
  ...times(900, (i) => `XADD k ${1_900_000_000_000 + i * 9}-0 玩家 一个很长很长的中文值${i}`),
  ...times(6, (i) => `XGROUP CREATE k group-with-a-long-name-${i} 1900000002000`),
  'XREADGROUP GROUP group-with-a-long-name-1 张三 COUNT 300 STREAMS k >',
];

/** The stream at each step of the lines, and after each line. */
function framesOf(setUp, lines) {
  const server = new TestServer();
  for (const line of setUp) server.run(line);
  return lines
    .map((line) => server.trace(line))
    .flatMap(({ steps, after }) => [...steps.map(({ frame }) => frame), after.key])
    .flatMap((frame) => frame?.value?.parts ?? []);
}

const draw = (frame) => layoutStream(frame, CASES[0]);

test.each([
  [
    'short',
    TASKS,
    [
      'XREADGROUP GROUP workers alice COUNT 3 STREAMS k >',
      'XCLAIM k workers bob 0 2-0',
      'XDEL k 1-0',
      'XTRIM k MAXLEN 0',
      'XACK k workers 1-0',
    ],
  ],
  [
    'growing',
    ['CONFIG SET stream-node-max-entries 2', 'XGROUP CREATE k g 0 MKSTREAM'],
    times(9, () => 'XADD k * a b'),
  ],
  [
    'long',
    LONG,
    ['XRANGE k 1900000004000 + COUNT 2', 'XACK k group-with-a-long-name-1 1900000002700-0', 'XADD k * a b'],
  ],
])('a %s stream is legible on a stage and on a phone', (_, setUp, lines) => {
  const frames = framesOf(setUp, lines);
  const faults = CASES.flatMap((room) =>
    frames.flatMap((frame) => faultsOf(layoutStream(frame, room), room)),
  );
  expect([...new Set(faults)]).toEqual([]);
});

test('the cursor passes an entry, and its holder hangs under it', () => {
  const drawings = framesOf(TASKS, ['XREADGROUP GROUP workers alice COUNT 2 STREAMS k >']).map(draw);
  expect(drawings.map(headlineOf)).toContain('2-0 goes to alice');
  const last = drawings.at(-1);
  const entries = ofKind(last, 'entry');
  expect(ofKind(last, 'pending').map(({ x }) => x)).toEqual([entries[0].x, entries[1].x]);
  const [cursor] = ofKind(last, 'cursor');
  expect(entries.map(({ x }) => x < cursor.x)).toEqual([true, true, false, false]);
});

test('every drawn entry that is pending says so, however long the pending list is', () => {
  const drawing = draw(
    framesOf(LONG, ['XRANGE k 1900000004000 + COUNT 1']).find(({ step }) => step?.kind === 'stream.read'),
  );
  const ids = (kind) => ofKind(drawing, kind).map(({ data }) => data.id);
  expect(ids('entry').length).toBeGreaterThan(2);
  expect(ids('pending')).toEqual(ids('entry'));
});

test('the radix tree and the bytes are under Details', () => {
  const frame = framesOf(TASKS, ['XLEN k']).at(-1);
  const detailed = layoutStream(frame, { ...CASES[0], details: true });
  expect(ofKind(draw(frame), 'rax')).toEqual([]);
  expect(ofKind(detailed, 'rax')).not.toEqual([]);
  expect(ofKind(detailed, 'field')).not.toEqual([]);
});
