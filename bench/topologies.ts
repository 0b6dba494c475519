import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { SavedRun, Topology } from '../src/world/api';
import type { Session } from '../src/world/session';
import { newSession } from './bundled';
import { rounded } from './support';

const MINUTE = 60_000_000;
const TRAFFIC = ':traffic rate 100 keys 1000 reads 50';

/** Seconds of this process's own work, which a busy computer disturbs less than the wall clock. */
async function timed(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  const start = performance.now();
  await work();
  const { user, system } = process.cpuUsage(before);
  return rounded(Math.min((user + system) / 1e6, (performance.now() - start) / 1000), 2);
}

async function begin(
  topology: Topology,
): Promise<{ session: Session; run: SavedRun; type: (text: string) => Promise<void> }> {
  const session = await newSession();
  const opened = await session.create({ seed: 1, startDate: Date.UTC(2024, 0, 1), topology });
  if (!opened.ok) throw new Error(opened.problem.en);
  const { run } = opened;
  const type = async (text: string): Promise<void> => {
    const { lines, status } = await session.submit(1, text);
    run.lines.push(...lines);
    run.now = status.now;
  };
  return { session, run, type };
}

/** Ten virtual minutes with a failover in the middle. The later a moment, the more there is to replay. */
export async function seeking(): Promise<void> {
  const rows = [];
  for (const topology of ['sentinel', 'cluster'] as const) {
    for (const busy of [false, true]) {
      const { session, type } = await begin(topology);
      await type(`${busy ? TRAFFIC : ''}\n:wait 5m\n:crash 6379\n:wait 30s\n:restart 6379\n:wait 270s`);
      const look = (at: number): Promise<number> => timed(() => session.networkFrame(at));
      rows.push({
        topology,
        'commands a second': busy ? 100 : 0,
        'look at 9:55': await look(10 * MINUTE - 5_000_000),
        'look at 1:00': await look(MINUTE),
        'look at 5:00': await look(5 * MINUTE),
        'look at 8:00': await look(8 * MINUTE),
        'rewind to 9:59': await timed(() => session.rewindTo(10 * MINUTE - 1_000_000)),
      });
    }
  }
  console.table(rows);
}

/** Ninety minutes of Sentinel with a failover every ten, the second ten being under traffic. */
export async function longClass(): Promise<void> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const { session, run, type } = await begin('sentinel');
  const rows = [];
  for (let minutes = 10; minutes <= 90; minutes += 10) {
    const { nodes } = (await session.networkFrame(null))!;
    const { port } = nodes.find(({ role }) => role === 'master')!;
    await type(
      `${minutes === 20 ? TRAFFIC : ':traffic off'}\n:crash ${port}\n:wait 1m\n:restart ${port}\n:wait 9m`,
    );
    collect();
    rows.push({ minutes, 'heap MB': rounded(process.memoryUsage().heapUsed / 2 ** 20) });
  }
  console.table(rows);
  const reloaded = await newSession();
  console.table([{ 'reload seconds': await timed(() => reloaded.open(run)) }]);
}
