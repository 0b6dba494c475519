import { LABS } from '../src/labs/list';
import { newSession } from './bundled';
import { rounded } from './support';

/** `:lab search` in every version of every lab. */
export async function races(): Promise<void> {
  const session = await newSession();
  const rows: { version: string; found: string; seconds: number; 'CPU seconds': number }[] = [];
  for (const [id, load] of Object.entries(LABS)) {
    for (const version of Object.keys((await load()).lab.versions)) {
      await session.create({ seed: 1, startDate: Date.UTC(2024, 0, 1) });
      await session.submit(1, `:lab race ${id} ${version}`);
      const [start, usage] = [performance.now(), process.cpuUsage()];
      const [output] = (await session.submit(1, ':lab search')).entries[0]!.output;
      if (!output || !('answer' in output)) throw new Error(`No answer for ${id} ${version}`);
      rows.push({
        version: `${id} ${version}`,
        found: output.answer?.found?.count ?? '',
        seconds: rounded((performance.now() - start) / 1000, 2),
        'CPU seconds': rounded(process.cpuUsage(usage).user / 1e6, 2),
      });
    }
  }
  console.table(rows);
  const slowest = (some: typeof rows): number => Math.max(...some.map(({ seconds }) => seconds));
  console.log(`Slowest to find a race: ${slowest(rows.filter(({ found }) => found))} s, of 5 s allowed`);
  console.log(`Slowest to find none: ${slowest(rows.filter(({ found }) => !found))} s`);
}
