import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TestServer } from '../testing';

const id = fc.nat(40).map((n) => `${n * 100}-0`);
const consumer = fc.constantFrom('al', 'alice', 'bob');
const line = fc.oneof(
  { weight: 5, arbitrary: fc.nat(3).map((n) => `XADD s NEXT f${n} ${'v'.repeat(n * 20 + 1)}`) },
  id.map((each) => `XDEL s ${each}`),
  fc.tuple(fc.constantFrom('~', '='), fc.nat(12)).map(([how, n]) => `XTRIM s MAXLEN ${how} ${n}`),
  fc
    .tuple(consumer, fc.constantFrom('>', '0'))
    .map(([c, from]) => `XREADGROUP GROUP g ${c} COUNT 3 STREAMS s ${from}`),
  id.map((each) => `XACK s g ${each}`),
  fc.tuple(consumer, id).map(([c, each]) => `XCLAIM s g ${c} 0 ${each} FORCE`),
  consumer.map((c) => `XAUTOCLAIM s g ${c} 0 - COUNT 2`),
  consumer.map((c) => `XGROUP DELCONSUMER s g ${c}`),
  id.map((each) => `XGROUP SETID s g ${each}`),
  id.map((each) => `XREVRANGE s ${each} -`),
  fc.constantFrom('COPY s t REPLACE', 'XGROUP DESTROY s g', 'XGROUP CREATE s g 0'),
);

function play(lines, traced) {
  const test = new TestServer();
  const { heap } = test.server.machine;
  test.run('CONFIG SET stream-node-max-entries 3');
  const empty = heap.used;
  const replies = [];
  ['XGROUP CREATE s g 0 MKSTREAM', ...lines].forEach((each, i) => {
    const run = () => replies.push(test.run(each.replace('NEXT', `${i * 100}-0`)).raw);
    if (traced) test.watch(run);
    else run();
  });
  replies.push(test.run('XINFO STREAM s FULL COUNT 0').raw, heap.used, test.server.machine.cpu.spent);
  test.run('FLUSHALL');
  return { replies, leaked: heap.used - empty };
}

describe('a stream', () => {
  it('leaks nothing, and is the same whether or not it is watched', () => {
    fc.assert(
      fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (lines) => {
        expect(play(lines, true)).toEqual({ replies: play(lines, false).replies, leaked: 0 });
      }),
      { seed: 3, numRuns: 30 },
    );
  });

  it('takes IDs from the clock, and counts on when the clock is behind', () => {
    const test = new TestServer({ startDate: 5000 });
    const add = (wanted) => test.run(`XADD s ${wanted} f v`).reply.text;
    expect(['*', '*', '9000-18446744073709551615', '*'].map(add)).toEqual([
      '5000-0',
      '5000-1',
      '9000-18446744073709551615',
      '9001-0',
    ]);
  });
});
