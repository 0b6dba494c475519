import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Page, test } from '@playwright/test';
import { findChromium } from './chromium';
import { banner, button, keyNames, ready, type } from './helpers';
import { expectRehashStep, expectRuns, LESSON, REHASH, shareLink } from './sharing';

test.use({
  reducedMotion: 'reduce',
  serviceWorkers: 'allow',
  launchOptions: {
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP classroom.test 127.0.0.1'],
  },
});

/** Any static host: the built folder under a sub-path, with no headers of ours. `release` changes `sw.js`. */
async function staticHost(source: string) {
  const host = { url: '', release: '', close: () => server.close().closeAllConnections() };
  const server = createServer(({ url = '' }, response) => {
    if (!url.startsWith('/courses/redis/')) return void response.writeHead(404).end();
    get(source + url.slice('/courses/redis'.length), (file) => {
      response.writeHead(file.statusCode!, { 'Content-Type': file.headers['content-type'] ?? 'text/plain' });
      file
        .on('end', () => response.end(url.endsWith('/sw.js') ? host.release : ''))
        .pipe(response, { end: false });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/courses/redis/`;
  return host;
}

async function cached(page: Page): Promise<void> {
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 30_000 })
    .toBe('activated');
}

test('under a sub-path it asks for nothing else, and after one visit works offline', async ({
  page,
  context,
  baseURL,
}) => {
  const host = await staticHost(baseURL!);
  const strays: string[] = [];
  context.on('request', (request) => request.url().startsWith(host.url) || strays.push(request.url()));
  await page.goto(host.url);
  await ready(page);
  await type(page, 'SET kept 1');
  await expectRuns(page, ['SET kept 1']);
  await cached(page);
  // The same server, by another origin's name.
  const blocked = page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        fetch(url).catch(() => {});
      }),
    baseURL!,
  );
  expect(await blocked).toBe('connect-src');

  host.close();
  await page.reload();
  await expect(keyNames(page)).toHaveText(['kept']);
  await page.goto(`${host.url}?from=chat#${REHASH}`);
  await expectRehashStep(page);
  expect(await shareLink(page)).toContain(`${host.url}#v1.`);
  await type(page, 'EVAL "return 6 * 7" 0');
  await expect(page.locator('.xterm-rows')).toContainText('(integer) 42');
  await page.goto(`${host.url}#${LESSON}`);
  await expect(page.locator('.lesson-count')).toHaveText(/^3 of/);
  expect(strays).toEqual([]);
});

test('a new release is offered, and taking it keeps the run and moves other tabs on', async ({
  page,
  context,
  baseURL,
}) => {
  const host = await staticHost(baseURL!);
  await page.goto(host.url);
  await ready(page);
  await cached(page);
  await expect(banner(page, 'release')).toHaveCount(0);
  host.release = '\n// The next release.';
  await page.reload();
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await ready(page);
  await type(page, 'SET kept 1');
  await expect(keyNames(page)).toHaveText(['kept']);
  const other = await context.newPage();
  await other.goto(host.url);
  await expect(banner(other, 'release')).toBeVisible();
  await Promise.all([page.waitForEvent('load'), other.waitForEvent('load'), button(page, 'Reload').click()]);
  await expect(keyNames(other)).toHaveText(['kept']);
  await expect(keyNames(page)).toHaveText(['kept']);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull();
  host.close();
});

test('over plain HTTP, runs are saved and links are made, copied and opened', async ({ page, baseURL }) => {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const url = baseURL!.replace('127.0.0.1', 'classroom.test');
  await page.goto(`${url}/#${REHASH}`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectRehashStep(page);
  await type(page, 'EVAL "return 6 * 7" 0');
  await expect(page.locator('.xterm-rows')).toContainText('(integer) 42');
  await type(page, 'GET apple');
  await expectRuns(page, ['GET apple']);
  await page.reload();
  await expect(keyNames(page)).toHaveCount(5);

  await button(page, 'Share').click();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  expect(link).toContain(`${url}/#v1.`);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Copied')).toBeFocused();
  await Promise.all([page.waitForEvent('download'), button(page, 'PNG').click()]);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Share')).toBeFocused();
  await page.locator('.xterm-helper-textarea').press('ControlOrMeta+V');
  await expect(page.locator('.xterm-rows')).toContainText(link.slice(-40));
  expect(errors).toEqual([]);
});
