/** Makes the README's recording, one picture for each step: `npm run recording`. It needs `ffmpeg`. */
import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { withBeatList } from './beat-list';
import { button, ready, type } from './helpers';
import { withApp } from './served';
import { chooseTopology, node } from './topology';
import { chooseExample } from './views';

const [app = 'dist/app', output = 'docs/recording.gif'] = process.argv.slice(2);

const pictures: Buffer[] = [];

async function shoot(page: Page): Promise<void> {
  await page.locator('#stage [data-settled="false"]').waitFor({ state: 'detached' });
  await page.waitForTimeout(400);
  pictures.push(await page.screenshot());
}

async function rehash(page: Page): Promise<void> {
  const scrubber = page.locator('.scrubber');
  await chooseExample(page, 'rehash', '.header');
  for (const line of [null, 'GET apple', 'GET banana']) {
    if (line) await type(page, line);
    await page.waitForTimeout(1000);
    const last = Number(await scrubber.getAttribute('max'));
    for (let step = 0; step <= last; step++) {
      await scrubber.fill(String(step));
      const kind = (await page.locator('.caption-bar').getAttribute('data-step')) ?? '';
      if (step === 0 ? !line : /^(rehash|dict\.(expand|insert|add))/.test(kind)) await shoot(page);
    }
  }
}

async function failover(page: Page): Promise<void> {
  const current = page.locator('.events-panel [data-when=current]');
  const shown = new Set<string | null>();
  await chooseTopology(page, 'Sentinel');
  await page.waitForTimeout(2000);
  await node(page, 6379).click();
  await shoot(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Crash', exact: true }).click();
  while (!shown.has('sentinel.switch')) {
    await page.waitForTimeout(600);
    const kind = await current.getAttribute('data-event');
    if (!shown.has(kind)) await shoot(page);
    shown.add(kind);
    await button(page, 'Step').click();
  }
}

await withApp(app, async (browser, url) => {
  const page = await browser.newPage({
    storageState: withBeatList(url),
    locale: 'en',
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
  });
  await page.goto(url);
  await ready(page);
  await rehash(page);
  await failover(page);
});

const PALETTE = 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none';
execFileSync(
  'ffmpeg',
  ['-v', 'error', '-y', '-f', 'image2pipe', '-r', '2/3', '-i', '-', '-vf', PALETTE, output],
  {
    input: Buffer.concat(pictures),
  },
);
