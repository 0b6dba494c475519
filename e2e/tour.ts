/** Follows docs/first-ten-minutes.md, and makes its pictures: `npm run tour`. It needs `ffmpeg`. */
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { button, drawn, keyNames, ready, stepTo, type } from './helpers';
import { withApp } from './served';

const FOLDER = 'docs/tour';
/** A palette makes a picture a third of the size. */
const PALETTE = 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none';

const caption = (page: Page) => page.locator('.caption-bar');
const chapter = (page: Page, name: string) => page.locator(`.chapters [data-chapter="${name}"]`);

async function shoot(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.locator('#stage [data-settled="false"]').waitFor({ state: 'detached' });
  await page.waitForTimeout(500);
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-i', '-', '-vf', PALETTE, `${FOLDER}/${name}.png`], {
    input: await page.screenshot(),
  });
}

async function command(page: Page): Promise<void> {
  await type(page, 'SET name Ada');
  await expect(caption(page)).toContainText('The reply goes back');
  await chapter(page, 'store').click();
  await shoot(page, 'command');
  await drawn(page, { part: 'object' }).click();
  await page.getByRole('tab', { name: 'Inside Redis' }).click();
}

async function skiplist(page: Page): Promise<void> {
  await button(page, 'Insert into a skiplist').click();
  await expect(caption(page)).toContainText('zoe');
  await stepTo(page, 'skiplist.advance');
  await shoot(page, 'skiplist');
  await button(page, 'New run').click();
}

async function power(page: Page): Promise<void> {
  await button(page, 'Cut the power').click();
  await expect(caption(page)).toContainText('2 acknowledged writes are lost');
  await shoot(page, 'power');
  await button(page, 'Restart').click();
  await expect(keyNames(page)).toHaveCount(3);
  await button(page, 'New run').click();
}

async function failover(page: Page): Promise<void> {
  await button(page, 'Crash a master').click();
  await chapter(page, 'promote').waitFor({ timeout: 90_000 });
  await chapter(page, 'elect').click();
  while ((await caption(page).getAttribute('data-step')) !== 'sentinel.elected') {
    await button(page, 'Step').click();
    await page.waitForTimeout(500);
  }
  await shoot(page, 'failover');
  await button(page, 'One server').click();
}

async function lesson(page: Page): Promise<void> {
  await button(page, 'Start the course').click();
  const question = page.getByText('We kill the process and start it again');
  await button(page, /Run this/).click();
  await expect(drawn(page, { key: 'name' })).toBeVisible();
  await question.scrollIntoViewIfNeeded();
  await shoot(page, 'lesson');
}

mkdirSync(FOLDER, { recursive: true });
await withApp('dist/app', async (browser, url) => {
  const page = await browser.newPage({
    locale: 'en',
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
  });
  await page.goto(url);
  await ready(page);
  for (const part of [command, skiplist, power, failover, lesson]) await part(page);
});
