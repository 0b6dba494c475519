import { expect, test } from 'vitest';
import { see, start } from '../session.test-helpers';

const SET = '*3\r\n$3\r\nSET\r\n$4\r\ntail\r\n$1\r\n1\r\n';

test.each([
  ['backup', SET, { format: 'aof', keys: 2 }],
  ['dump.rdb', SET, { format: 'aof', keys: 2 }],
  ['backup', `#TS:1700000000\r\n${SET}`, { format: 'aof', keys: 2 }],
  ['backup', `${SET}*3\r\n$`, { format: 'aof', keys: 2, truncated: 5 }],
  ['backup', '', { format: 'rdb', keys: 1 }],
  ['backup', '\0\0\0\0', { format: 'rdb', keys: 1 }],
  ['appendonly.aof', '', { format: 'aof', keys: 1 }],
])('%s, a snapshot followed by %j, is read to its end', async (name, tail, expected) => {
  const { session, submit } = await start();
  await submit('SET pet cat\nSAVE');
  const data = new Uint8Array([...(await see(session, 'file', { name: 'dump.rdb' })), ...Buffer.from(tail)]);
  expect((await session.checkFiles([{ name, data }], 0)).report.data).toMatchObject(expected);
});
