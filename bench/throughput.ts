import { execFileSync } from 'node:child_process';
import { hasRedis, startRedis } from '../conformance/real-redis';
import { percentile, rounded, startRedscope } from './support';

const COMMANDS = ['set', 'get', 'lpush', 'hset', 'zadd'];
const ROUNDS = 3;

function perSecond(port: number, command: string): number {
  const args = `-h 127.0.0.1 -p ${port} -P 64 -r 100000 -n 600000 -t ${command} --csv`.split(' ');
  const csv = execFileSync('redis-benchmark', args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return Number(csv.trim().split('\n').at(-1)!.split('"')[3]);
}

export async function throughput(): Promise<void> {
  if (!hasRedis) return console.log('Skipped: this needs Redis 7.0 on PATH.');
  const real = await startRedis();
  const ours = await startRedscope('server', '--save', '');
  const rows = COMMANDS.map((command) => {
    // In turns, so that a busy moment on the machine falls on both.
    const rounds = Array.from({ length: ROUNDS }, () => [
      perSecond(real.port, command),
      perSecond(ours.port, command),
    ]);
    const [redis, redscope] = [0, 1].map((side) =>
      rounded(
        percentile(
          rounds.map((round) => round[side]!),
          0.5,
        ),
      ),
    ) as [number, number];
    return { command, redis, redscope, share: rounded(redscope / redis, 2) };
  });
  ours.stop();
  await real.stop();
  console.table(rows);
  const mean = rows.reduce((product, row) => (product * row.redscope) / row.redis, 1) ** (1 / rows.length);
  console.log(`Geometric mean: ${mean.toFixed(2)} of Redis`);
}
