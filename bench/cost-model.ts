/** The virtual time that commands cost, beside the time that the real server reports for them. */
import { hasRedis, startRedis } from '../conformance/real-redis';
import { bytes } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import { rounded } from './support';

const scattered = (i: number): number => (i * 7919) % 100_000;

/** In order, on one database: how many times, and the `i`th command. */
const WORK: [times: number, command: (i: number) => string][] = [
  [1, () => 'DEBUG POPULATE 1000000'],
  [100_000, (i) => `GET key:${scattered(i) * 10}`],
  [100_000, (i) => `SET key:${scattered(i) * 10} changed`],
  [100_000, (i) => `ZADD board ${scattered(i)} member:${i}`],
  [100_000, (i) => `RPUSH queue item:${i}`],
  [100_000, (i) => `HSET small field:${i % 500} ${i}`],
  [1, () => 'LRANGE queue 0 -1'],
  [1, () => 'KEYS nothing*'],
  [1, () => 'DEL board'],
  [1, () => 'FLUSHALL'],
];

function microsPerCall(info: string, name: string): number {
  return Number(new RegExp(`cmdstat_${name.toLowerCase()}:.*usec_per_call=([\\d.]+)`).exec(info)![1]);
}

export async function costModel(): Promise<void> {
  if (!hasRedis) return console.log('Skipped: this needs Redis 7.0 on PATH.');
  const real = await startRedis();
  const ours = new TestServer({ profile: real.profile });
  const rows = [];
  for (const [times, command] of WORK) {
    const requests = Array.from({ length: times }, (_, i) => command(i).split(' ').map(bytes));
    await Promise.all(requests.map(real.send));
    for (const request of requests) ours.send(request);
    const name = requests[0]![0]!;
    const redis = microsPerCall((await real.send(['INFO', 'commandstats'])).raw, name);
    const model = microsPerCall(ours.run('INFO commandstats').raw, name);
    rows.push({
      command: command(0),
      'Redis µs': redis,
      'model µs': model,
      ratio: rounded(model / redis, 2),
    });
  }
  await real.stop();
  console.table(rows);
}
