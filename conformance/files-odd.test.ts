/** Values that no command makes, held against what real Redis takes when it checks a payload in depth. */
import { expect, onTestFinished, test } from 'vitest';
import { bytes, fromArray } from '../src/engine/data/bytes';
import { seal } from '../src/engine/persistence/formats/dump-payload';
import { length } from '../src/engine/persistence/formats/rdb-value';
import { LISTPACK } from '../src/engine/structures/listpack';
import { idKey, streamId } from '../src/engine/structures/stream-id';
import { TestServer } from '../src/engine/testing';
import { load } from './files-support';
import { hasRedis, startRedis } from './real-redis';

const block = (text) => length(text.length) + text;
const packed = (words) => block(fromArray(LISTPACK.pack(words.split(' ').map(bytes))));

/** Sound, it has the entries 1-1 and 2-1 in one node. */
function stream({ head = '2 0 1 n 0', entries = '2 0 0 a 4 2 1 0 b 4', size = 2, last = 2, added = 2 }) {
  const nodes = head ? `\x01${block(idKey(streamId(1n, 1n)))}${packed(`${head} ${entries}`)}` : '\0';
  return `\x13${nodes}${[size, last, 1, 1, 1, 0, 0, added, 0].map(length).join('')}`;
}

const TAKEN = {
  'a length that is too high': stream({ size: 3, added: 3 }),
  'a length that is too low': stream({ size: 1 }),
  'a length of 0': stream({ size: 0 }),
  'fewer entries added than there are': stream({ added: 1 }),
  'a deleted entry counted as live': stream({ entries: '3 0 0 a 4 2 1 0 b 4' }),
  'a live entry counted as deleted': stream({ head: '1 1 1 n 0', size: 1 }),
  'entries with no fields': stream({ head: '2 0 0 0', entries: '2 0 0 3 0 1 0 0 4' }),
  'an unknown flag': stream({ entries: '6 0 0 a 4 2 1 0 b 4' }),
};

const DAMAGED = {
  'a length and no nodes': stream({ head: '' }),
  'a node that miscounts its entries': stream({ head: '2 1 1 n 0' }),
  'a field twice': `\x10${packed('f 1 f 2')}`,
};

/** Redis takes these too, and then misses entries and members that are there. */
const OUT_OF_ORDER = {
  'falling IDs': stream({ entries: '2 1 0 b 4 2 0 0 a 4' }),
  'an entry past the last ID': stream({ last: 1 }),
  'falling scores': `\x11${packed('a 2 b 1')}`,
};

const USES = [
  'XLEN k',
  'XRANGE k - +',
  'XREVRANGE k + -',
  'XINFO STREAM k FULL',
  'XADD k 3-1 n c',
  'XDEL k 2-1',
  'XLEN k',
  'DEBUG RELOAD',
  'XLEN k',
  'XRANGE k - +',
];

function restore(body) {
  const engine = new TestServer();
  const args = ['RESTORE', 'k', '0', seal(body, engine.server.machine), 'REPLACE'];
  return { engine, args, taken: engine.send(args).raw === '+OK\r\n' };
}

test.for(Object.entries({ ...DAMAGED, ...OUT_OF_ORDER }))('%s is refused', ([, body]) => {
  expect(restore(body).taken).toBe(false);
});

test.skipIf(!hasRedis)('wrong counters are taken and used as real Redis does', async () => {
  const redis = await startRedis(['--sanitize-dump-payload', 'yes']);
  onTestFinished(() => redis.stop());
  for (const [name, body] of Object.entries({ ...DAMAGED, ...OUT_OF_ORDER }))
    expect((await redis.send(restore(body).args)).raw === '+OK\r\n', name).toBe(name in OUT_OF_ORDER);
  for (const [name, body] of Object.entries(TAKEN)) {
    const { engine, args, taken } = restore(body);
    expect([taken, (await redis.send(args)).raw], name).toEqual([true, '+OK\r\n']);
    for (const line of USES)
      expect(engine.run(line).raw, `${name}: ${line}`).toBe((await redis.send(line.split(' '))).raw);
  }
});

test('a length that has gone below 0 is saved and read back', () => {
  const { engine } = restore(TAKEN['a length of 0']);
  const replies = ['XDEL k 1-1', 'DEBUG RELOAD', 'XLEN k'].map((line) => engine.run(line).raw);
  expect(replies).toEqual([':1\r\n', '+OK\r\n', ':-1\r\n']);
});

test('a dump with such a stream opens whole', async () => {
  const engine = new TestServer();
  const value = TAKEN['a deleted entry counted as live'];
  const file = `REDIS0010\0\x04note\x02hi${value[0]}\x03log${value.slice(1)}\xff${'\0'.repeat(8)}`;
  await load(engine.server, Buffer.from(file, 'latin1'));
  expect(['GET note', 'XLEN log'].map((line) => engine.run(line).raw)).toEqual(['$2\r\nhi\r\n', ':2\r\n']);
  expect(engine.run('XRANGE log - +').reply.items.map(({ items }) => items[0].text)).toEqual(['2-1']);
});
