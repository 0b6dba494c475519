import { expect, it } from 'vitest';
import type { StepKind, Trace } from '../../../../world/api';
import { Session } from '../../../../world/session';
import { isMain } from '../../../state/stops';
import { findExample } from '.';
import { STRUCTURES } from './structures';

const nextOf = (id: string) => findExample(id)!.next!.map(([line]) => line);

/** What the command and each next line replied and did. */
async function play(id: string) {
  const { seed = 1, setup, command } = findExample(id)!;
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  const updates = [];
  for (const text of [[...setup, command].join('\n'), ...nextOf(id)])
    updates.push(await session.submit(1, text));
  return {
    updates,
    traces: updates.map(({ trace }) => trace?.trace as Trace),
    replies: updates
      .map(({ entries }) => entries.at(-1)?.output[0])
      .map((output) => output?.kind === 'reply' && output.text),
  };
}

function varsOf(trace: Trace | undefined, kind: StepKind) {
  return trace?.steps.filter((step) => step.kind === kind).map(({ vars }) => vars) ?? [];
}

function counts(traces: Trace[], kind: StepKind) {
  return traces.map((trace) => varsOf(trace, kind).length);
}

it.each(STRUCTURES)('$id runs cleanly, and has steps in its view', async (example) => {
  const { updates, traces } = await play(example.id);
  const outputs = updates.flatMap(({ entries }) => entries.flatMap(({ output }) => output));
  expect(outputs.filter(({ kind }) => kind !== 'reply')).toEqual([]);
  // Suggestions find their place by comparing with the lines that ran.
  expect(updates.flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual([
    ...example.setup,
    example.command,
    ...nextOf(example.id),
  ]);
  expect(traces[0]!.steps.filter((step) => isMain(step, example.view)).length).toBeGreaterThan(2);
});

it('rehash: each GET moves one bucket, and the last ends it', async () => {
  const { traces } = await play('rehash');
  expect(varsOf(traces[0], 'dict.grow')).toMatchObject([{ from: 4, to: 8 }]);
  expect(counts(traces, 'rehash.bucket')).toEqual([1, 1, 1, 1]);
  expect(counts(traces, 'rehash.done')).toEqual([0, 0, 0, 1]);
  expect(traces.slice(1).map(({ lead }) => lead)).not.toContain('key');
});

it('hashRehash: HSET starts a rehash of the hash, and reads finish it', async () => {
  const { traces } = await play('hashRehash');
  expect(traces[0]!.landmarks).toEqual([
    { kind: 'rehashStart', target: 'value', key: 'cart', from: 4, to: 8 },
  ]);
  expect(counts(traces, 'rehash.bucket')).toEqual([0, 2, 1, 1]);
  expect(counts(traces, 'rehash.done')).toEqual([0, 0, 0, 1]);
});

it('skiplist: the search passes nodes on two levels, and the new node is two high', async () => {
  const { traces } = await play('skiplist');
  expect(varsOf(traces[0], 'skiplist.advance')).toMatchObject([
    { level: 3, next: 'dave' },
    { level: 1, next: 'erin' },
  ]);
  expect(varsOf(traces[0], 'skiplist.height')).toMatchObject([{ height: 2 }]);
  expect(counts(traces, 'rehash.bucket')).toEqual([0, 0, 0, 0]);
  expect(varsOf(traces[3], 'skiplist.unlink')).toHaveLength(3);
});

it('conversion: one field too many makes a hash table, for good', async () => {
  const { traces } = await play('conversion');
  expect(varsOf(traces[0], 'convert.start')).toMatchObject([{ from: 'listpack', to: 'hashtable', limit: 3 }]);
  expect(traces[2]!.after.key?.value).toMatchObject({ encoding: 'hashtable', length: 2 });
});

it('string: it grows, then fits its spare room, then grows again', async () => {
  const { traces } = await play('string');
  expect(counts(traces, 'sds.grow')).toEqual([1, 0, 1]);
  expect(counts(traces, 'sds.fits')).toEqual([0, 1, 0]);
});

it('intset: it widens twice, and then stops being an intset', async () => {
  const { traces } = await play('intset');
  expect(traces.flatMap((trace) => varsOf(trace, 'intset.widen'))).toMatchObject([
    { from: 2, to: 4 },
    { from: 4, to: 8, position: 0 },
  ]);
  expect(counts(traces, 'convert.start')).toEqual([0, 0, 0, 1]);
});

it('quicklist: a node splits and its halves merge with their neighbours', async () => {
  const { traces } = await play('quicklist');
  expect(counts(traces, 'quicklist.split')).toEqual([1, 0, 0, 0]);
  expect(counts(traces, 'quicklist.merge')).toEqual([2, 0, 0, 0]);
  expect(counts(traces, 'quicklist.newNode')[1]).toBe(1);
  expect(counts(traces, 'quicklist.skip')[2]).toBe(1);
  expect(counts(traces, 'quicklist.dropNode')[3]).toBe(1);
});

it('scan: the cursor goes 0, 4, 2, 6, and each next line takes up the last one’s cursor', async () => {
  const { traces, replies } = await play('scan');
  expect(varsOf(traces[0], 'scan.visit')).toMatchObject([0, 4, 2, 6].map((bucket) => ({ bucket })));
  const cursors = replies.map((reply) => /\d+(?=")/.exec(String(reply))?.[0]);
  expect(cursors).toEqual([...nextOf('scan').map((line) => line.split(' ')[1]), '0']);
});

it('expiry: a dead key is counted until a lookup deletes it', async () => {
  const { traces, replies } = await play('expiry');
  expect(counts(traces, 'key.expire')).toEqual([1, 0, 0, 1]);
  expect(replies).toEqual(['(nil)', false, '(integer) 2', '(nil)']);
});

it('stream: three entries become pending, one is acknowledged and another claimed', async () => {
  const { traces } = await play('stream');
  expect(counts(traces, 'stream.deliver')).toEqual([3, 0, 0, 0]);
  expect(varsOf(traces[1], 'stream.forget')).toMatchObject([{ id: '1-0', why: 'acknowledged' }]);
  expect(varsOf(traces[2], 'stream.claim')).toMatchObject([{ from: 'alice', to: 'bob' }]);
  expect(counts(traces, 'stream.tombstone')).toEqual([0, 0, 0, 1]);
});

it('bitmap: a write beyond the end extends it, and a read does not', async () => {
  const { traces, replies } = await play('bitmap');
  expect(counts(traces, 'bitmap.extend')).toEqual([1, 0, 0, 1]);
  expect(replies[1]).toBe('(integer) 4');
});

it('hyperloglog: only a first visit raises a register', async () => {
  const { traces, replies } = await play('hyperloglog');
  expect(counts(traces, 'hll.raise')).toEqual([1, 0, 0, 0]);
  expect(replies[2]).toBe('(integer) 5');
  expect(counts(traces, 'hll.dense')).toEqual([0, 0, 0, 1]);
});

it('geo: the search finds some, turns one down and never meets another', async () => {
  const { traces } = await play('geo');
  expect(varsOf(traces[0], 'geo.found')).toMatchObject([{ found: 4, examined: 5, total: 6 }]);
});
