import type { CDPSession, Page } from '@playwright/test';
import { button, paste } from '../e2e/helpers';
import { chooseTopology } from '../e2e/topology';
import { chooseExample, openView } from '../e2e/views';
import { DISK } from '../src/ui/views/examples/library/disk';
import { VIEWS } from '../src/ui/views';
import { percentile, rounded } from './support';

const MEASURED_MS = 3000;
const SLOWDOWN = 4;

const PORTS = Array.from({ length: 30 }, (_, index) => 7000 + index);
const THIRTY_NODES = [
  `:add cluster ${PORTS.join(' ')}`,
  `redis-cli --cluster create ${PORTS.map((port) => `127.0.0.1:${port}`).join(' ')} --cluster-replicas 1 --cluster-yes`,
  ':wait 15s',
].join('\n');

/** The gaps between the browser's frames, and how many of those frames changed the stage. A player that ends plays again. */
const WATCH_FRAMES = `new Promise((resolve) => {
  const gaps = [];
  let [last, changed, moved] = [0, false, 0];
  const observer = new MutationObserver(() => (changed = true));
  observer.observe(document.querySelector('#stage'), { subtree: true, attributes: true, childList: true, characterData: true });
  const began = performance.now();
  const watch = (now) => {
    if (last > 0) gaps.push(now - last);
    if (changed) moved++;
    [last, changed] = [now, false];
    document.querySelector('.player button:has(.lucide-play)')?.click();
    if (now - began < ${MEASURED_MS}) return requestAnimationFrame(watch);
    observer.disconnect();
    resolve({ gaps, moved });
  };
  requestAnimationFrame(watch);
})`;

/** An example for each view of one server. Those of the first two are in the header's menu. */
const EXAMPLES = [
  ['key', 'skiplist'],
  ['key', 'quicklist'],
  ['key', 'stream'],
  ['key', 'hyperloglog'],
  ['key', 'geo'],
  ['keyspace', 'rehash'],
  ['expiry', 'activeExpiry'],
  ['eviction', 'lruVictim'],
  ['memory', 'defrag'],
  ['disk', DISK[0]!.id],
  ['loop', 'slowKeys'],
  ['clients', 'wake'],
  ['script', 'stock'],
] as const;

type Row = Record<string, string | number>;

class Meter {
  readonly rows: Row[] = [];

  constructor(
    private readonly page: Page,
    private readonly devtools: CDPSession,
  ) {}

  async measure(scene: string): Promise<void> {
    const before = await this.threadMs();
    const { gaps, moved, rate } = await this.watch();
    const spent = (await this.threadMs()) - before;
    await this.devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    const slowed = await this.watch();
    await this.devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
    this.rows.push({
      scene,
      'frames a second': rate,
      [`${SLOWDOWN}× slower`]: slowed.rate,
      '95th percentile gap ms': rounded(percentile(gaps, 0.95), 1),
      'frames with movement': moved,
      'main thread ms a frame': rounded(spent / gaps.length, 1),
    });
  }

  private async watch(): Promise<{ gaps: number[]; moved: number; rate: number }> {
    const { gaps, moved } = await this.page.evaluate<{ gaps: number[]; moved: number }>(WATCH_FRAMES);
    return { gaps, moved, rate: rounded((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)) };
  }

  private async threadMs(): Promise<number> {
    const { metrics } = await this.devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime')!.value;
  }
}

async function journey(page: Page, meter: Meter): Promise<void> {
  await button(page, 'New run').click();
  await page.locator('#stage [data-job=rehash]').waitFor();
  await paste(page, 'SET name Ada\n');
  await page.getByLabel('Speed').selectOption('4');
  await meter.measure(`${VIEWS.inside.title.en}: SET`);
}

async function oneServer(page: Page, meter: Meter): Promise<void> {
  for (const [view, id] of EXAMPLES) {
    const inHeader = view === 'key' || view === 'keyspace';
    await button(page, 'New run').click();
    await page.locator('#stage [data-job=rehash]').waitFor();
    if (!inHeader) await openView(page, VIEWS[view].title.en);
    await chooseExample(page, id, inHeader ? '.header' : `#stage:has([data-view="${view}"])`);
    await page.getByLabel('Speed').selectOption('4');
    await meter.measure(`${VIEWS[view].title.en}: ${id}`);
  }
}

async function lab(page: Page, meter: Meter): Promise<void> {
  await button(page, 'Labs').click();
  await page.locator('[data-lab=avalanche]').click();
  await page.locator('#stage [data-lane]').first().waitFor();
  await meter.measure('Lab: avalanche');
}

async function overviews(
  page: Page,
  meter: Meter,
  scene: string,
  views: (keyof typeof VIEWS)[],
): Promise<void> {
  await button(page, 'Show…').click();
  await page.getByRole('checkbox', { name: 'Heartbeats' }).check();
  await page.keyboard.press('Escape');
  await page.getByLabel('Speed').selectOption('1');
  for (const view of views) {
    await openView(page, VIEWS[view].title.en);
    await page.locator(`#stage [data-view="${view}"]`).waitFor();
    await meter.measure(`${VIEWS[view].title.en}: ${scene}`);
  }
}

/** Every view while it plays: steps at the highest speed, and several machines in real time with heartbeats shown. */
export async function frameRates(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const meter = new Meter(page, devtools);
  await journey(page, meter);
  await oneServer(page, meter);
  await lab(page, meter);
  await chooseTopology(page, 'Sentinel');
  await overviews(page, meter, 'Sentinel', ['network', 'sentinel', 'backlog']);
  await chooseTopology(page, 'Cluster');
  await overviews(page, meter, 'Cluster', ['network', 'slots', 'gossip']);
  await button(page, 'One server').click();
  await page.locator('#stage [data-job=rehash]').waitFor();
  await openView(page, VIEWS.key.title.en);
  await paste(page, `${THIRTY_NODES}\n`);
  await page.locator('#stage [data-role=replica]').nth(14).waitFor({ timeout: 120_000 });
  await overviews(page, meter, '30 nodes', ['network', 'slots', 'gossip']);
  console.log('Animation:');
  console.table(meter.rows);
}
