import { expect, type Page, test } from '@playwright/test';
import { button, drawn, finished, openApp, paste, ready, startExample, stepTo, type } from './helpers';
import { openView } from './views';

const screen = (page: Page) => page.locator('.xterm-rows');
const tab = (page: Page, client: number) =>
  page
    .locator('.console-tab')
    .nth(client - 1)
    .getByRole('button')
    .first();

async function openIn(page: Page, name: string): Promise<void> {
  await openApp(page);
  await openView(page, name);
}

test('a request goes through the loop, with its bytes in sight', async ({ page }) => {
  await openIn(page, 'Event loop');
  await startExample(page, 'request');
  await expect(drawn(page, { phase: 'poll', mark: 'current' })).toBeVisible();
  await stepTo(page, 'loop.parse');
  await expect(drawn(page, { bytes: 'request' })).toHaveAttribute(
    'data-text',
    String.raw`*2\r\n$3\r\nGET\r\n$3\r\npet\r\n`,
  );
  await stepTo(page, 'loop.write');
  await expect(drawn(page, { bytes: 'reply' })).toHaveAttribute('data-text', String.raw`$3\r\ncat\r\n`);

  await openView(page, 'Key');
  await expect(page.locator('.step-list')).not.toContainText('socket');
});

test('KEYS makes the other clients wait', async ({ page }) => {
  await openIn(page, 'Event loop');
  await startExample(page, 'slowKeys');
  await stepTo(page, 'loop.execute');
  await expect(page.locator('.caption-bar')).toContainText('3 other clients must wait');
  await expect(drawn(page, { thread: 0 })).toContainText('KEYS');
  expect(Number(await drawn(page, { lane: 101 }).getAttribute('data-slowest'))).toBeGreaterThan(1000);
});

test('a blocked client is drawn, survives a reload, and wakes in its own tab', async ({ page }) => {
  await openApp(page);
  await type(page, 'BLPOP jobs 0');
  await expect(drawn(page, { queue: 'jobs' })).toBeVisible();
  await expect(screen(page)).toContainText('Blocked.');
  await expect(async () => {
    await page.reload();
    await ready(page);
    await expect(tab(page, 1)).toContainText('blocked', { timeout: 1000 });
  }).toPass();

  await button(page, 'Connect another client').click();
  await type(page, 'RPUSH jobs wash');
  await finished(page, 'RPUSH jobs wash');
  await stepTo(page, 'block.wake', 'Back');
  await expect(drawn(page, { waiter: 1, woken: 'true' })).toBeVisible();
  await expect(tab(page, 1).getByRole('img', { name: 'new reply' })).toBeVisible();
  await tab(page, 1).click();
  await expect(screen(page)).toContainText('2) "wash"');
  await expect(tab(page, 1).getByRole('img')).toHaveCount(0);
});

test('Ctrl+C and closing a tab each end a subscription, and the message is lost', async ({ page }) => {
  await openApp(page);
  await paste(page, ':client 2\nSUBSCRIBE news\n:client 3\nSUBSCRIBE news\n');
  await expect(drawn(page, { listener: 3 })).toBeVisible();
  await page.keyboard.press('Control+c');
  await expect(screen(page)).toContainText('Disconnected.');
  await expect(drawn(page, { listener: 3 })).toHaveCount(0);
  await button(page, 'Close client 2').click();
  await expect(drawn(page, { listener: 2 })).toHaveCount(0);
  await type(page, 'PUBLISH news hi');
  await finished(page, 'PUBLISH news hi');
  await stepTo(page, 'pubsub.done', 'Back');
  await expect(drawn(page, { message: 'hi', copies: 0 })).toContainText('lost');
});

test('a transaction goes on past a command that fails', async ({ page }) => {
  await openIn(page, 'Clients');
  await startExample(page, 'noRollback');
  await stepTo(page, 'multi.fail');
  await expect(drawn(page, { queued: 2, failed: 'true' })).toContainText('INCR name');
  await stepTo(page, 'multi.run');
  await expect(drawn(page, { queued: 3, mark: 'current' })).toBeVisible();
});

test('the editor runs a real EVAL, which is stepped line by line', async ({ page }) => {
  await openIn(page, 'Script');
  await page.locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type("local n = redis.call('INCRBY', KEYS[1], ARGV[1])\nreturn n * 2");
  await page.getByLabel('ARGV').fill('21');
  await page.locator('#stage').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(screen(page)).toContainText('(integer) 42');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'after');
  await stepTo(page, 'script.line', 'Back');
  await expect(drawn(page, { line: 2 })).toBeVisible();
  await expect(drawn(page, { door: 'shut' })).toBeVisible();
  await page.getByRole('switch', { name: 'Details' }).click();
  await expect(page.locator('.cm-line[aria-current]')).toHaveText('return n * 2');
  await expect(drawn(page, { variable: 'n' })).toHaveText('n21');
  await expect(drawn(page, { call: 'call' })).toContainText('INCRBY visits 21 → 21');
});

test('an endless script gives another tab BUSY, and yields to SCRIPT KILL', async ({ page }) => {
  await openApp(page);
  await type(page, 'CONFIG SET busy-reply-threshold 200', 'EVAL "while true do end" 0');
  await expect(tab(page, 1)).toContainText('in a script');
  await button(page, 'Connect another client').click();
  await type(page, 'PING');
  await expect(screen(page)).toContainText('BUSY');
  await type(page, 'SCRIPT KILL');
  await expect(tab(page, 1)).not.toContainText('in a script');
  await tab(page, 1).click();
  await expect(screen(page)).toContainText('Script killed by user');
});
