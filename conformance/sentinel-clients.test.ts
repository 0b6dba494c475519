/** ioredis in Sentinel mode against `redscope server --topology sentinel`. */
import { once } from 'node:events';
import { Redis, type RedisOptions } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FROM_SOURCE, listening } from '../src/cli/process.test-helpers';

const host = '127.0.0.1';

function open(options: RedisOptions) {
  const client = new Redis(options);
  // A lost connection is what is being tested, and the client mends it.
  client.on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

test('ioredis follows a failover, and a subscriber hears of it', async () => {
  const { port, stop } = await listening(...FROM_SOURCE, 'server', '--topology', 'sentinel');
  onTestFinished(stop);
  const sentinels = [0, 1, 2].map((index) => ({ host, port: port + 20_000 + index }));
  const watchers = sentinels.map(open);
  for (const watcher of watchers)
    await watcher.call(
      'SENTINEL',
      'SET',
      'mymaster',
      'down-after-milliseconds',
      500,
      'failover-timeout',
      4000,
    );
  await watchers[0]!.subscribe('+switch-master');
  const switched = once(watchers[0]!, 'message');

  const client = open({ sentinels, name: 'mymaster', maxRetriesPerRequest: null });
  const portOf = async () => Number(/tcp_port:(\d+)/.exec(await client.info('server'))![1]);
  expect([await portOf(), await client.incr('n'), await client.wait(2, 0)]).toEqual([port, 1, 2]);

  const doomed = open({ host, port, retryStrategy: () => null });
  await expect(doomed.call('SHUTDOWN', 'NOSAVE', 'NOW')).rejects.toThrow('Connection is closed');
  expect(await client.incr('n')).toBe(2);
  const promoted = await portOf();
  expect([port + 1, port + 2]).toContain(promoted);
  expect(await switched).toEqual(['+switch-master', `mymaster ${host} ${port} ${host} ${promoted}`]);

  const other = open({ host, port: promoted === port + 1 ? port + 2 : port + 1 });
  await vi.waitFor(async () => expect(await other.get('n')).toBe('2'), { timeout: 20_000 });
});
