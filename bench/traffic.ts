import { newSession } from './bundled';
import { rounded } from './support';

const SCRIPT = `CONFIG SET maxmemory 3mb maxmemory-policy allkeys-lru
:traffic rate 1000 keys 100000
:wait 10m`;

/** Ten virtual minutes of `:traffic` with eviction, through the whole world: sockets, the loop and the tracer. */
export async function traffic(): Promise<void> {
  const session = await newSession();
  await session.create({ seed: 1, startDate: Date.UTC(2024, 0, 1) });
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const { entries, status } = await session.submit(1, SCRIPT);
  console.table([
    {
      seconds: rounded((performance.now() - start) / 1000, 2),
      'CPU seconds': rounded(process.cpuUsage(usage).user / 1e6, 2),
      commands: status.traffic[0]!.counts.replies,
      'console entries': entries.length,
      'chart points': (await session.frame(null, { series: true }))!.series!.points.length,
    },
  ]);
}
