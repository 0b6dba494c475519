import type { Page } from '@playwright/test';
import { button, paste } from '../e2e/helpers';
import { chooseTopology } from '../e2e/topology';
import { percentile, rounded } from './support';

const MEASURED_MS = 5000;

const PORTS = Array.from({ length: 30 }, (_, index) => 7000 + index);
const THIRTY_NODES = [
  `:add cluster ${PORTS.join(' ')}`,
  `redis-cli --cluster create ${PORTS.map((port) => `127.0.0.1:${port}`).join(' ')} --cluster-replicas 1 --cluster-yes`,
  ':wait 15s',
].join('\n');

/** The gaps between the browser's frames, and how many of those frames had a message in a new place. */
const WATCH_FRAMES = `new Promise((resolve) => {
  const gaps = [];
  let [last, places, moved] = [0, '', 0];
  const began = performance.now();
  const watch = (now) => {
    const flights = document.querySelectorAll('#stage [data-flight][display=inline]');
    const fresh = [...flights].map((flight) => flight.getAttribute('transform')).join();
    if (last > 0) gaps.push(now - last);
    if (fresh !== places) moved++;
    [last, places] = [now, fresh];
    if (now - began < ${MEASURED_MS}) requestAnimationFrame(watch);
    else resolve({ gaps, moved });
  };
  requestAnimationFrame(watch);
})`;

async function measure(page: Page, scene: string, pace: string): Promise<Record<string, string | number>> {
  await page.getByRole('checkbox', { name: 'Heartbeats' }).check();
  await page.getByLabel('Speed').selectOption(pace);
  if (await button(page, 'Play').isVisible()) await button(page, 'Play').click();
  const { gaps, moved } = await page.evaluate<{ gaps: number[]; moved: number }>(WATCH_FRAMES);
  return {
    scene,
    speed: `${pace}×`,
    'frames a second': rounded((1000 * gaps.length) / MEASURED_MS),
    '95th percentile gap ms': rounded(percentile(gaps, 0.95), 1),
    'frames with movement': moved,
  };
}

/** The Network view while it plays, with heartbeats shown. */
export async function networkFrameRate(page: Page): Promise<void> {
  await chooseTopology(page, 'Sentinel');
  const rows = [await measure(page, 'Sentinel', '0.1'), await measure(page, 'Sentinel', '1')];
  await button(page, 'One server').click();
  await page.locator('#stage .example-card').first().waitFor();
  await paste(page, `${THIRTY_NODES}\n`);
  await page.locator('#stage [data-role=replica]').nth(14).waitFor({ timeout: 120_000 });
  rows.push(await measure(page, '30 cluster nodes', '0.1'), await measure(page, '30 cluster nodes', '1'));
  console.log('The Network view:');
  console.table(rows);
}
