import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Request, SavedRun, Topology } from '../src/world/api';
import { instantAt } from '../src/world/run/moment';
import type { Session } from '../src/world/session';
import { newSession } from './bundled';
import { percentile, rounded } from './support';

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

/** What the screen asks for at each moment, with the network on the stage. */
const SCREEN: Request = {
  status: true,
  keys: { db: 0, filter: '' },
  network: true,
  beats: { what: 'event' },
};

/** Ten virtual minutes with a failover in the middle, looked at 40 times in a scattered order. */
export async function seeking(): Promise<void> {
  const rows = [];
  for (const topology of ['sentinel', 'cluster'] as const) {
    for (const busy of [false, true]) {
      const { session, run, type } = await begin(topology);
      await type(`${busy ? TRAFFIC : ''}\n:wait 5m\n:crash 6379\n:wait 30s\n:restart 6379\n:wait 270s`);
      const look = (at: number): Promise<number> =>
        timed(() => session.frame(instantAt(run.lines, at), SCREEN));
      const unparked = await look(10 * MINUTE - 5_000_000);
      const parking = await timed(() => session.park());
      const looks = [];
      for (let index = 1; index <= 40; index++) {
        looks.push(await look(Math.round(((index * 0.618034) % 1) * 10 * MINUTE)));
        await session.park();
      }
      rows.push({
        topology,
        'commands a second': busy ? 100 : 0,
        'median look': percentile(looks, 0.5),
        'worst look': Math.max(...looks),
        'at 9:55, before parking': unparked,
        parking,
        'rewind to 9:59': await timed(() => session.rewind(instantAt(run.lines, 10 * MINUTE - 1_000_000))),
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
    const { nodes } = (await session.frame(null, { network: true }))!.network!;
    const { port } = nodes.find(({ role }) => role === 'master')!;
    await type(
      `${minutes === 20 ? TRAFFIC : ':traffic off'}\n:crash ${port}\n:wait 1m\n:restart ${port}\n:wait 9m`,
    );
    await session.park();
    collect();
    rows.push({ minutes, 'heap MB': rounded(process.memoryUsage().heapUsed / 2 ** 20) });
  }
  console.table(rows);
  const reloaded = await newSession();
  console.table([{ 'reload seconds': await timed(() => reloaded.open(run)) }]);
}
