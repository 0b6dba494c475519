import { expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { see } from '../../../world/session.test-helpers';
import { aside } from '../../state/spare-client';
import { rowsWith } from './rows';

const start = () => new Session({ now: () => 0, pause: () => Promise.resolve() });

test.each([
  ['MULTI', 1],
  ['BLPOP jobs 0', 1],
  ['SUBSCRIBE news', 1],
  ['ACL SETUSER ada on nopass\nAUTH ada any', 1],
  ['CONFIG SET requirepass secret', 2],
  [String.raw`CONFIG SET requirepass "密 \"码\" \\n \xff"`, 2],
])('after %s, a button restores a setting and leaves the client as it was', async (line, client) => {
  const session = start();
  const { status } = await session.submit(1, `CONFIG SET hz 20\n${line}`);
  const update = await session.submit(client, aside(status, client, 'CONFIG SET hz 10'));
  expect(update.status.settings.map(({ name }) => name)).not.toContain('hz');
  expect(update.status.clients.filter(({ connected }) => connected)).toEqual(status.clients);
  expect(update.client).toBeUndefined();
});

test('a free client runs a button’s command itself', async () => {
  const { status } = await start().submit(1, 'PING');
  expect(aside(status, 1, 'CONFIG SET hz 10')).toBe('CONFIG SET hz 10');
});

test('a button’s command reaches the chosen node, and the console stays where it was', async () => {
  const session = start();
  await session.create({ seed: 1, startDate: Date.UTC(2030, 0), topology: 'replicas' });
  await session.submit(1, 'PING');
  const { status } = await session.submit(1, aside(await session.lookAt(6380), 1, 'CONFIG SET hz 20'));
  expect(status.clients[0]).toMatchObject({ id: 1, port: 6379 });
  expect(status.node).toBe(6380);
  expect(status.settings.map(({ name }) => name)).toContain('hz');
  expect((await session.lookAt(6379)).settings.map(({ name }) => name)).not.toContain('hz');
});

test('among many keys, the one on stage is listed first', async () => {
  const session = start();
  await session.submit(1, 'DEBUG POPULATE 5000\nRPUSH mine a');
  const list = await see(session, 'keys', { db: 0, filter: '' });
  const rows = rowsWith(list, await see(session, 'key', { db: 0, key: 'mine' }));
  expect(rows[0]).toMatchObject({ label: 'mine', type: 'list' });
  expect(new Set(rows.map(({ key }) => key)).size).toBe(100);
});

test.each([
  [String.raw`\xff`, ['\\xff', '\xff']],
  [String.raw`a\nb`, ['a\nb']],
  [String.raw`*\x00?`, ['id\0z']],
  ['键', ['\xe9\x94\xae']],
])('the filter %s matches keys as they are shown', async (filter, keys) => {
  const session = start();
  await session.submit(1, String.raw`MSET "\xff" 1 "\\xff" 1 "a\nb" 1 "id\x00z" 1 键 1 plain 1`);
  expect((await see(session, 'keys', { db: 0, filter })).rows.map(({ key }) => key)).toEqual(keys);
});

test('a size that MEMORY USAGE takes from a sample is marked as such', async () => {
  const session = start();
  await session.submit(1, 'SADD five a b c d e\nSADD six a b c d e f\nHSET packed a 1 b 2 c 3 d 4 e 5 f 6');
  const { rows } = await see(session, 'keys', { db: 0, filter: '' });
  expect(rows.filter(({ sampled }) => sampled).map(({ key }) => key)).toEqual(['six']);
  expect((await see(session, 'key', { db: 0, key: 'six' })).value.sampled).toBe(true);
});
