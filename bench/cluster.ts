import { presetLines } from '../src/ui/views/slots/lines';
import { newSession } from './bundled';
import { rounded } from './support';

const NODES = 30;

const SCENES = {
  'forming, by --cluster create': presetLines(NODES),
  idle: ':wait 60s',
  'a master fails over': ':crash 6380\n:wait 60s',
  '1,000 requests a second': ':traffic rate 1000 keys 20000\n:wait 60s',
};

/** A cluster of 30 nodes through the whole world, with the record that the views read. */
export async function cluster(): Promise<void> {
  const session = await newSession();
  await session.create({ seed: 1, startDate: Date.UTC(2024, 0, 1), topology: 'cluster' });
  const rows = [];
  let now = 0;
  for (const [scene, script] of Object.entries(SCENES)) {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const { status } = await session.submit(1, script);
    const seconds = (performance.now() - start) / 1000;
    const cpu = process.cpuUsage(usage).user / 1e6;
    const virtual = (status.now - now) / 1e6;
    now = status.now;
    const { nodes } = (await session.frame(null, { network: true }))!.network!;
    rows.push({
      scene,
      'nodes ok': nodes.filter((node) => node.state === 'up' && node.cluster?.state === 'ok').length,
      'virtual seconds': rounded(virtual, 1),
      seconds: rounded(seconds, 2),
      'times real time': rounded(virtual / seconds),
      'by CPU time': rounded(virtual / cpu),
    });
  }
  console.table(rows);
}
