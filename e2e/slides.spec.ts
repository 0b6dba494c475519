import { readFile } from 'node:fs/promises';
import { expect, type Page, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { findChromium } from './chromium';
import { button, type } from './helpers';
import { expectRehashStep, LESSON, REHASH } from './sharing';
import { openTopology } from './topology';

test.use({
  reducedMotion: 'reduce',
  launchOptions: {
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP classroom.test 127.0.0.1'],
  },
});

async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path());
}

async function openFilm(page: Page): Promise<void> {
  await button(page, 'Share').click();
  await button(page, 'Film or steps…').click();
}

test('over plain HTTP, steps become PNGs and a GIF, and the player stays where it was', async ({
  page,
  baseURL,
}) => {
  await page.goto(`${baseURL!.replace('127.0.0.1', 'classroom.test')}/#${REHASH}`);
  await page.locator('.caption-bar', { hasText: 'elder' }).waitFor();
  await expectRehashStep(page);
  await openFilm(page);
  await page.getByRole('combobox', { name: 'To' }).selectOption({ index: 1 });
  await button(page, 'Video').click();
  await expect(page.getByRole('dialog')).toContainText('cannot make a video here');

  const files = unzipSync(await download(page, 'A PNG per step'));
  expect(Object.keys(files)).toEqual(['step-001.png', 'step-002.png']);
  const [first, second] = Object.values(files).map((bytes) => Buffer.from(bytes));
  expect([first!.readUInt32BE(16), first!.readUInt32BE(20)]).toEqual([2560, 1440]);
  expect(first!.equals(second!)).toBe(false);
  const gif = await download(page, 'GIF');
  expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual([
    'GIF89a',
    1280,
    720,
  ]);
  await page.keyboard.press('Escape');
  await expectRehashStep(page);
});

test('a failover is offered from its fault, can be stopped, and becomes a video', async ({ page }) => {
  await openTopology(page, 'sentinel', ':crash 6379');
  await type(page, ':wait 7s');
  await expect(page.locator('.clock')).toContainText('00:08.0');
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  // The nodes are placed by a style, which a picture does not have.
  const svg = (await download(page, 'SVG')).toString();
  expect(new Set(svg.match(/transform="matrix\(.*?\)"/g)).size).toBeGreaterThanOrEqual(6);

  await button(page, 'Film or steps…').click();
  await expect(page.getByRole('combobox', { name: 'From' }).locator(':checked')).toContainText('crashes');
  await expect(page.getByRole('checkbox', { name: 'Only the key events' })).toBeChecked();
  await button(page, 'Video').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Stop' }).click();
  const from = Number(await page.getByRole('combobox', { name: 'From' }).inputValue());
  await page.getByRole('combobox', { name: 'To' }).selectOption({ index: from + 1 });
  const film = new Input({ source: new BufferSource(await download(page, 'Video')), formats: ALL_FORMATS });
  expect(await (await film.getPrimaryVideoTrack())?.getDisplayWidth()).toBe(1920);
  expect(await film.computeDuration()).toBeGreaterThan(3);

  await page.keyboard.press('Escape');
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(link);
});

test('a handout is light, keeps its answers for the end, and leaves the learner’s world alone', async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`/#${LESSON}`);
  await page.locator('.lesson-body[data-place="2.0"]').waitFor();
  await type(page, 'SET mine 1');
  await expect(page.locator('.lesson-wandered')).toBeVisible();
  await button(page, 'Print a handout').click();
  const [front, back] = [page.locator('.handout-sheet:not([data-answers])'), page.locator('[data-answers]')];
  await back.waitFor();
  await expect(back.locator('.handout-verdict')).toHaveCount(5);
  await expect(front.locator('.handout-asking .handout-picture')).toHaveCount(5);
  await expect(front.locator('.handout-verdict')).toHaveCount(0);
  await expect(front.first()).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(front.locator('tspan[fill="rgb(27,33,48)"]').first()).toBeVisible();

  await page.keyboard.press('Escape');
  await expect(page.locator('.lesson-body')).toHaveAttribute('data-place', '2.0');
  await expect(page.locator('.lesson-wandered')).toBeVisible();
  await type(page, 'INCRBY mine 41');
  await expect(page.locator('.xterm-rows')).toContainText('(integer) 42');
});
