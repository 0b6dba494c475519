import { expect, test } from '@playwright/test';
import {
  banner,
  button,
  drawn,
  finished,
  jump,
  keyNames,
  openApp,
  paste,
  startExample,
  type,
} from './helpers';

test.beforeEach(({ page }) => openApp(page));

test('time runs until a step by hand holds it, and jumps move it', async ({ page }) => {
  const ttl = page.locator('.key-ttl');
  await type(page, 'SET code 1 EX 100');
  await expect(ttl).toHaveText(/^9\d s/);
  await button(page, 'Back').click();
  await expect(page.locator('.clock-reason')).toHaveText('Held, because you stepped by hand.');
  await jump(page, '+1m');
  await expect(ttl).toHaveText(/^3\d s/);
  await jump(page, '+1m');
  // The active expire cycle has found it.
  await expect(page.locator('.key-row')).toHaveCount(0);
  await expect(page.locator('.clock-time')).toHaveText(/^02:/);
});

test('“Stop when…” stops a paste at the conversion, and the rest can go on', async ({ page }) => {
  await button(page, 'Stop when…').click();
  await page.getByLabel('An encoding changes').check();
  await page.keyboard.press('Escape');
  await paste(page, 'SADD s 1 2\nSADD s word\nSET later 1\nSET last 2\n');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'convert.start');
  await expect(page.locator('.clock-reason')).toContainText('intset → hashtable');
  await expect(banner(page, 'remaining')).toContainText('2 lines');
  await expect(keyNames(page)).toHaveText(['s']);
  await button(page, 'Continue').click();
  await expect(keyNames(page)).toHaveText(['last', 'later', 's']);
  await expect(banner(page, 'remaining')).toHaveCount(0);
});

test('the cron finishes a rehash on the stage of someone who is watching', async ({ page }) => {
  await startExample(page, 'rehash');
  await button(page, 'Run').click();
  await finished(page, 'Background work (the cron)');
  await expect(drawn(page, { part: 'keys', kind: 'table' })).toHaveAttribute('data-size', '8');
  await button(page, 'Start').click();
  await expect(drawn(page, { part: 'keys', kind: 'table' })).toHaveCount(2);
});

test('the cron only offers its work to someone who is looking at a key', async ({ page }) => {
  await startExample(page, 'rehash');
  await keyNames(page).getByText('apple').click();
  await button(page, 'Run').click();
  await expect(page.locator('.clock-offer')).toContainText('rehash done');
  await expect(drawn(page, { view: 'key' })).toBeVisible();
  await button(page, 'Watch').click();
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'rehash.cron');
});

test('lines that a breakpoint left unrun are offered again after a reload', async ({ page }) => {
  await button(page, 'Stop when…').click();
  await page.getByLabel('An encoding changes').check();
  await page.keyboard.press('Escape');
  await paste(page, 'SADD s 1 2\nSADD s word\nSET later 1\nSET last 2\n');
  await expect(banner(page, 'remaining')).toContainText('2 lines');
  await expect(keyNames(page)).toHaveText(['s']);
  await page.reload();
  await button(page, 'Continue').click();
  await expect(keyNames(page)).toHaveText(['last', 'later', 's']);
  await page.reload();
  await expect(keyNames(page)).toHaveCount(3);
  await expect(banner(page, 'remaining')).toHaveCount(0);
});

test('lines typed ahead of long work are offered again after a reload', async ({ page }) => {
  await type(page, '1000000 INCR n', 'SET ahead 1');
  await expect(page.locator('.clock-reason')).toHaveText('Waiting for the work under way.');
  await page.reload();
  await expect(banner(page, 'remaining')).toContainText('2 lines');
});

test('a busy script is not shown as real time, or as done', async ({ page }) => {
  await type(page, 'CONFIG SET busy-reply-threshold 10', 'EVAL "while true do end" 0');
  await expect(page.locator('.clock-reason')).toContainText('A script is busy');
  await expect(page.locator('.caption-bar')).not.toContainText('Done.');
});
