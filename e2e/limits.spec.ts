import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { banner, button, keyNames, openApp, paste, ready, type } from './helpers';
import { expectRuns } from './sharing';

/** Writes smaller and smaller blocks to a database of its own, until not even a small one fits. */
async function fillStorage(): Promise<void> {
  const opening = indexedDB.open('ballast');
  opening.onupgradeneeded = () => opening.result.createObjectStore('blocks', { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  for (let size = 65_536; size > 8000;) {
    const writing = opening.result.transaction('blocks', 'readwrite');
    writing.objectStore('blocks').add(crypto.getRandomValues(new Uint8Array(size)));
    const { type } = await new Promise<Event>((resolve) => (writing.oncomplete = writing.onabort = resolve));
    if (type === 'abort') size /= 2;
  }
}

test('with the storage full, the run goes on and can be saved to a file, and older runs stay', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const allow = (quotaSize?: number) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: baseURL!, quotaSize });
  await allow(3_000_000);
  await openApp(page);
  await type(page, 'SET old 1');
  await expectRuns(page, ['SET old 1']);
  await button(page, 'New run').click();
  await type(page, 'SET early 1');
  await expectRuns(page, ['SET early 1', 'SET old 1']);

  await page.evaluate(fillStorage);
  const large = randomBytes(75_000).toString('base64');
  await paste(page, `SET large ${large}\nSET late 1\n`);
  await expect(banner(page, 'storage')).toContainText('storage is full');
  await expect(keyNames(page)).toHaveText(['early', 'large', 'late']);
  await expectRuns(page, ['SET early 1', 'SET old 1']);

  await button(page, 'Save to a file…').click();
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save file').click()]);
  const { run } = JSON.parse(await readFile(await file.path(), 'utf8')) as {
    run: { lines: { text: string }[] };
  };
  expect(run.lines.map(({ text }) => text)).toEqual(['SET early 1', `SET large ${large}`, 'SET late 1']);
  await page.keyboard.press('Escape');

  await allow();
  await type(page, 'SET roomy 1');
  await expect(banner(page, 'storage')).toBeHidden();
  await page.reload();
  await expect(keyNames(page)).toHaveText(['early', 'large', 'late', 'roomy']);
  await expectRuns(page, ['SET roomy 1', 'SET old 1']);
});

test('a line that asks for too much is refused or can be stopped, and the run survives', async ({ page }) => {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const screen = page.locator('.xterm-rows');
  await openApp(page);
  await paste(page, `SADD s a\nSET ${'a'.repeat(60)} kept\n`);

  for (const [line, answer] of [
    ['SETBIT k 4294967295 1', /limit of/],
    [`KEYS ${'a*'.repeat(30)}b`, /empty array/],
    ['SRANDMEMBER s -2000000000', /random picks/],
    ['DEBUG POPULATE 1000000000', /of data on one server/],
    [':wait 1000d', /at most|longest/],
  ] as const) {
    await paste(page, `${line}\n`);
    await expect(screen).toContainText(answer);
  }
  for (const line of ['DEBUG POPULATE 4000000', '1000000 PING', ':wait 7d']) {
    await paste(page, `${line}\n`);
    await button(page, 'Stop').click();
    await expect(page.locator('.busy')).toBeHidden({ timeout: 30_000 });
  }

  await page.reload();
  await ready(page);
  await expect(keyNames(page)).toHaveCount(2);
  await expect(page.locator('[data-banner]')).toHaveCount(0);
  expect(errors).toEqual([]);
});

test('a comparison that there is no room for is refused with a notice, and the run goes on', async ({
  page,
}) => {
  await openApp(page);
  await paste(page, ':add replica 6380-6391\n:isolate 6379\nSETRANGE blob 30000000 x\nSET kept 1\n');
  await expect(page.locator('.xterm-rows')).toContainText('30000001');
  await page.locator('#version-menu').click();
  await page.locator('[data-compare="7.2"]').click();
  await expect(banner(page, 'tooHeavy')).toContainText('too much data');
  await type(page, 'STRLEN kept');
  await expect(page.locator('.xterm-rows')).toContainText('(integer) 1');
});
