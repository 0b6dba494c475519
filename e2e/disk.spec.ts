import { readdirSync, readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { zipSync } from 'fflate';
import { expectAccessible } from './access';
import { banner, button, drawn, keyNames, openApp, paste, ready, stepTo, type } from './helpers';
import { expectRuns, shareLink } from './sharing';

const DUMP = 'conformance/files/7.0/dump.rdb';
const AOF = 'conformance/files/7.0/appendonlydir';

const report = (page: Page) => page.getByRole('dialog');
const given = (name: string, content: string | Buffer) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

async function startExample(page: Page, id: string): Promise<void> {
  await button(page, 'Try an example').click();
  await page.locator(`.menu [data-example="${id}"]`).click();
}

async function choose(
  page: Page,
  files: string | ReturnType<typeof given>,
  item = /from a file/,
): Promise<void> {
  await button(page, 'Runs').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, item).click()]);
  await chooser.setFiles(files);
}

function keptFiles(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    return done(
      (await done(indexedDB.open('redscope-files'))).transaction('files').objectStore('files').count(),
    );
  });
}

test.beforeEach(({ page }) => openApp(page));

test.describe('the Disk view', () => {
  test.beforeEach(({ page }) => type(page, 'SAVE'));

  test('a write moves to the page cache, where a kill spares it and a power cut does not', async ({
    page,
  }) => {
    await startExample(page, 'everysec');
    await expect(drawn(page, { write: 5, in: 'buffer', acknowledged: 'false' })).toBeVisible();
    await stepTo(page, 'aof.write');
    await expect(drawn(page, { write: 5, in: 'cache' })).toBeVisible();
    await stepTo(page, 'after');
    await expect(drawn(page, { risk: 'kill', lost: 0 })).toBeVisible();
    await expect(drawn(page, { risk: 'power', lost: 2 })).toBeVisible();
    await expectAccessible(page);

    await button(page, 'Cut the power').click();
    await expect(drawn(page, { fate: 'lost' })).toHaveText([/order:4/, /order:5/]);
    await button(page, 'Restart').click();
    await expect(drawn(page, { stage: 'ready' })).toContainText('3 keys');
    await expect(keyNames(page)).toHaveText(['order:1', 'order:2', 'order:3']);
  });

  test('pages are copied as the parent writes, and a rewrite shortens the log', async ({ page }) => {
    await startExample(page, 'bgsave');
    await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'fork.start');
    await expect(drawn(page, { extra: 0 })).toBeVisible();
    await stepTo(page, 'fork.copy');
    await expect(page.locator('#stage [data-copy]')).toHaveCount(1);
    await expect(drawn(page, { extra: 4096 })).toBeVisible();
    await stepTo(page, 'save.rename');
    await expect(drawn(page, { keys: 12, state: 'done' })).toBeVisible();

    await startExample(page, 'rewrite');
    await expect(drawn(page, { log: 'old', key: 'visits' })).toHaveCount(4);
    await stepTo(page, 'rewrite.install');
    await expect(drawn(page, { log: 'base', key: 'visits' })).toContainText('SET visits 4');
    await page.getByRole('switch', { name: 'Details' }).click();
    await expect(drawn(page, { log: 'increment' })).toContainText('INCR visits');
    await expect(drawn(page, { manifest: 2, state: 'installed' })).toBeVisible();
  });

  test('bytes and their meaning point at each other, and the file can be taken home', async ({ page }) => {
    await startExample(page, 'rdbBytes');
    await expect(drawn(page, { section: 'key' })).toHaveCount(4);
    await drawn(page, { section: 'header' }).click();
    const key = drawn(page, { side: 'meaning', role: 'key' }).filter({ hasText: 'cart' });
    await key.focus();
    await expect(drawn(page, { side: 'bytes', pointed: 'true' })).toHaveText('63 61 72 74');
    await drawn(page, { side: 'bytes', role: 'magic' }).hover();
    await expect(drawn(page, { side: 'meaning', pointed: 'true' })).toContainText('REDIS');
    await expectAccessible(page);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download dump.rdb').click(),
    ]);
    expect(readFileSync(await download.path(), 'latin1')).toMatch(/^REDIS0010.*cart/s);
    await key.press('Enter');
    await expect(page.locator('#stage h2')).toHaveText('cart');
  });
});

test('a dump opens apart, survives a reload, is shared only by choice, and goes with its run', async ({
  page,
  browser,
}) => {
  await type(page, 'SET mine 1', 'SAVE');
  await button(page, 'Files').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download dump.rdb').click(),
  ]);
  await type(page, 'SET later 1');
  await choose(page, given('backup', readFileSync(await download.path())));
  await expect(report(page)).toContainText('It holds 1 key');
  await button(page, 'Open in a new run').click();
  await expect(keyNames(page)).toHaveText(['mine']);
  await type(page, 'GET mine');
  await expectRuns(page, ['GET mine', 'SET later 1']);
  await page.reload();
  await ready(page);
  await expect(keyNames(page)).toHaveText(['mine']);

  const bare = await shareLink(page);
  await button(page, 'Share').click();
  await page.getByLabel(/Include my files/).check();
  const whole = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  const visitor = await browser.newPage({ serviceWorkers: 'block' });
  await visitor.goto(bare);
  await ready(visitor);
  await expect(keyNames(visitor)).toHaveCount(0);
  await visitor.goto(whole);
  await expect(keyNames(visitor)).toHaveText(['mine']);
  await visitor.close();

  await button(page, 'New run').click();
  expect(await keptFiles(page)).toBe(1);
  await button(page, 'Runs').click();
  await page.locator('.run-row', { hasText: 'GET mine' }).getByRole('button', { name: 'Delete' }).click();
  await button(page, 'Delete for good?').click();
  await expect.poll(() => keptFiles(page)).toBe(0);
});

test('a real server’s AOF folder and dump open, and a damaged one changes nothing', async ({ page }) => {
  await choose(page, AOF, /AOF folder/);
  for (const name of readdirSync(AOF)) await expect(report(page)).toContainText(name);
  await expectAccessible(page);
  await button(page, 'Open in a new run').click();
  await expect(page.getByLabel('File', { exact: true })).toContainText('appendonly.aof.2.base.rdb');
  await expect(keyNames(page).first()).toBeVisible();
  const names = await keyNames(page).allTextContents();

  await choose(page, given('dump.rdb', readFileSync(DUMP).subarray(0, 5000)));
  await expect(banner(page, 'refused')).toContainText(/dump\.rdb, at byte [\d,]+/);
  await expect(keyNames(page)).toHaveText(names);

  await choose(page, DUMP);
  await expect(report(page)).toContainText('written by Redis 7.0.15');
  await page.keyboard.press('Enter');
  await expect(drawn(page, { section: 'header' })).toContainText('REDIS0010');
  await page.getByLabel('Position in the file').press('End');
  await expect(drawn(page, { section: 'end' })).toBeVisible();

  // Nobody chose the Disk view, so it gives way.
  await type(page, 'SADD opened a');
  await expect(drawn(page, { view: 'key' })).toBeVisible();
});

test('a zip of a 7.2 server’s folder opens on 7.2, and fails its line on 6.2', async ({ page }) => {
  const folder = 'conformance/files/7.2';
  const paths = [
    'dump.rdb',
    ...readdirSync(`${folder}/appendonlydir`).map((name) => `appendonlydir/${name}`),
  ];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`${folder}/${path}`)]));
  await choose(
    page,
    given('disk.zip', Buffer.from(zipSync({ ...files, 'redis.conf': Buffer.from('appendonly no') }))),
  );
  await expect(report(page)).toContainText(/opens on Redis 7\.2.*Not used: appendonly\.aof/);
  await button(page, 'Open in a new run').click();
  await expect(keyNames(page).first()).toBeVisible();
  await button(page, /^Redis 7\.2/).click();
  await page.locator('[data-switch="6.2"]').click();
  await expect(banner(page, 'switched')).toContainText('1 line fails');
});

test('a dropped config is known by its content, and its faults are listed', async ({ page }) => {
  await paste(page, 'SET kept 1\n');
  await expect(keyNames(page)).toHaveText(['kept']);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(
        ['maxmemory 9mb # small\r\nloadmodule a.so\r\nno-such 1\r\nrequirepass hunter2'],
        'settings.txt',
      ),
    );
    return transfer;
  });
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
  await expect(page.locator('[data-notes="refused"] code')).toHaveText(['maxmemory', 'no-such']);
  await expect(page.locator('[data-notes="ignored"] code')).toHaveText(['loadmodule']);
  await button(page, 'Restart this server with it').click();
  await expect(page.locator('.settings')).toContainText(/maxmemory.*requirepass/);
  await expect(page.locator('body')).not.toContainText('hunter2');
  await expect(keyNames(page)).toHaveText(['kept']);
});

test('a lesson opens the file that it speaks of, and then follows the steps again', async ({ page }) => {
  const view = page.locator('#stage [data-view="disk"]');
  await button(page, 'Lessons').click();
  await page.locator('[data-lesson="hybrid"]').click();
  await button(page, /^Page 3:/).click();
  await expect(page.locator('[data-place]')).toHaveAttribute('data-place', '2.0');
  await expect(view).toHaveAttribute('data-pane', 'crash');
  await button(page, 'No, it has expired').click();
  await expect(view).toHaveAttribute('data-pane', 'files');
  await expect(view).toContainText('PXAT');
  await button(page, 'Next page').click();
  await expect(view).toHaveAttribute('data-pane', 'crash');
});
