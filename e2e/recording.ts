/** Makes the README's recording, one picture for each step or chapter: `npm run recording`. It needs `ffmpeg`. */
import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { button, paste, ready } from './helpers';
import { withApp } from './served';

const [app = 'dist/app', output = 'docs/recording.gif'] = process.argv.slice(2);

const pictures: Buffer[] = [];

async function shoot(page: Page): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(800);
  await page.locator('#stage [data-settled="false"]').waitFor({ state: 'detached' });
  pictures.push(await page.screenshot());
}

async function eachChapter(page: Page): Promise<void> {
  for (const chapter of await page.locator('.chapters button').all()) {
    await chapter.click();
    await shoot(page);
  }
}

async function journey(page: Page): Promise<void> {
  await paste(page, 'CONFIG SET appendonly yes\n:add replica\n:wait 7s\nSET name Ada\n');
  await page.locator('.chapters [data-chapter=fsync]').waitFor();
  await eachChapter(page);
}

async function failover(page: Page): Promise<void> {
  await button(page, 'New run').click();
  await page.locator('[data-job=failover]').click();
  await page.locator('.chapters [data-chapter=tell]').waitFor({ timeout: 120_000 });
  await eachChapter(page);
}

await withApp(app, async (browser, url) => {
  const page = await browser.newPage({ locale: 'en', viewport: { width: 1280, height: 720 } });
  await page.goto(url);
  await ready(page);
  await journey(page);
  await failover(page);
});

const PALETTE = 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none';
execFileSync(
  'ffmpeg',
  ['-v', 'error', '-y', '-f', 'image2pipe', '-r', '1/2', '-i', '-', '-vf', PALETTE, output],
  {
    input: Buffer.concat(pictures),
  },
);
