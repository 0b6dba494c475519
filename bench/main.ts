/** `npm run bench [name…]`. `docs/performance.md` explains each measure. */
import { cpus } from 'node:os';
import { cluster } from './cluster';
import { costModel } from './cost-model';
import { eviction } from './eviction';
import { heapPerKey } from './heap';
import { inBrowser } from './browser';
import { loadDump } from './load';
import { races } from './races';
import { throughput } from './throughput';
import { longClass, seeking } from './topologies';
import { traffic } from './traffic';

const MEASURES: Record<string, () => Promise<void> | void> = {
  throughput,
  heap: heapPerKey,
  browser: inBrowser,
  eviction,
  traffic,
  seek: seeking,
  class: longClass,
  cluster,
  load: loadDump,
  races,
  cost: costModel,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in MEASURES));
if (unknown)
  throw new Error(`No measure is called ${unknown}. There are: ${Object.keys(MEASURES).join(', ')}.`);

console.log(`${cpus().length} × ${process.arch}, Node ${process.version}`);
for (const [name, measure] of Object.entries(MEASURES)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n## ${name}`);
  await measure();
}
