import { type Page, chromium } from '@playwright/test';
import { withBeatList } from '../e2e/beat-list';
import { findChromium } from '../e2e/chromium';
import { download } from '../e2e/download';
import { intoKey, type } from '../e2e/helpers';
import { frameRates } from './animation';
import { percentile, rounded, startRedscope } from './support';

const SAMPLES = 60;

/** From the key going down until the frame that shows the command has been painted. */
async function enterToPicture(page: Page, line: string): Promise<number> {
  await page.keyboard.insertText(line);
  const elapsed = page.evaluate(
    (title) =>
      new Promise<number>((resolve) => {
        let start = 0;
        addEventListener('keydown', (event) => (start = event.timeStamp), { capture: true, once: true });
        const observer = new MutationObserver(() => {
          if (document.querySelector('.steps-title')?.textContent !== title) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    line,
  );
  await page.waitForTimeout(120);
  await page.keyboard.press('Enter');
  return elapsed;
}

async function latency(page: Page, keys: number): Promise<Record<string, number>> {
  await type(page, `DEBUG POPULATE ${keys}`);
  await page.locator('.steps-title', { hasText: `DEBUG POPULATE ${keys}` }).waitFor({ timeout: 120_000 });
  const times: number[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const lines = [
      `GET key:${i % 10}`,
      `HSET user field:${i} ${keys}`,
      `ZADD board ${(i * 37) % 101} m${keys}:${i}`,
    ];
    times.push(await enterToPicture(page, lines[i % lines.length]!));
  }
  return {
    keys,
    'median ms': rounded(percentile(times, 0.5)),
    '95th percentile ms': rounded(percentile(times, 0.95)),
  };
}

export async function inBrowser(): Promise<void> {
  const app = await startRedscope('--no-open');
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({
    storageState: withBeatList(`http://127.0.0.1:${app.port}/`),
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    serviceWorkers: 'block',
  });
  const { before, after } = await download(page, `http://127.0.0.1:${app.port}/`);
  console.log(
    `Download before the first prompt: ${rounded(before / 1000)} KB gzipped, and ${rounded(after / 1000)} KB behind it`,
  );

  await intoKey(page);
  await type(page, 'CONFIG SET zset-max-listpack-entries 4');
  console.log('Enter to picture:');
  console.table([await latency(page, 10), await latency(page, 1_000_000)]);
  await frameRates(page);
  await browser.close();
  app.stop();
}
