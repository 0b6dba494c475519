import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './access';
import { banner, button, finished, openApp, paste, ready, stepTo } from './helpers';
import { expectRuns, LESSON, shareLink } from './sharing';
import { chooseTopology } from './topology';

const menu = (page: Page) => page.locator('#version-menu');
const screen = (page: Page) => page.locator('.xterm-rows');
const pane = (page: Page, version: string) => page.getByRole('region', { name: `Redis ${version}` });

async function choose(page: Page, action: 'switch' | 'compare', version: string): Promise<void> {
  await menu(page).click();
  await page.locator(`[data-${action}="${version}"]`).click();
}

test('a switch replays the run, marks what changed, and keeps the original', async ({ page, context }) => {
  await openApp(page);
  await paste(page, 'HSET user name Ada\nSINTERCARD 1 tags\nOBJECT ENCODING user\n');
  await finished(page, 'OBJECT ENCODING user');
  await choose(page, 'switch', '6.2');
  await expect(banner(page, 'switched')).toContainText('1 line fails and 1 line answers differently');
  await expectRuns(page, ['OBJECT ENCODING user', 'OBJECT ENCODING user']);

  await page.reload();
  await expect(menu(page)).toHaveText('Redis 6.2');
  await expect(screen(page)).toContainText(/"ziplist"\s*≠\s+7\.0: "listpack"/);
  await button(page, '2 differences').click();
  await expect(page.getByRole('row', { name: /SINTERCARD/ }).getByRole('cell')).toHaveText([
    /unknown command/,
    '(integer) 0',
  ]);
  await page.keyboard.press('Escape');

  const other = await context.newPage();
  await other.goto(await shareLink(page));
  await expect(menu(other)).toHaveText('Redis 6.2');
  await expect(screen(other)).toContainText(/"ziplist"\s*≠\s+7\.0: "listpack"/);
  await other.close();

  await button(page, 'Open the 7.0 run').click();
  await expect(menu(page)).toHaveText('Redis 7.0');
  await expect(screen(page)).not.toContainText('≠');
  await expectRuns(page, ['OBJECT ENCODING user', 'OBJECT ENCODING user']);
});

test('the version stays through a reload, an example and a lesson that passes on it', async ({ page }) => {
  await openApp(page);
  await choose(page, 'switch', '6.2');
  await expect(menu(page)).toHaveText('Redis 6.2');
  await page.reload();
  await button(page, 'Examples').click();
  await page.getByRole('button', { name: /Ziplist to hash table/ }).click();
  await expect(screen(page)).toContainText('ziplist -> hashtable');

  await button(page, 'Lessons').click();
  await page.locator('[data-lesson="strings"]').first().click();
  await expect(page.locator('.lesson [data-place]')).toBeVisible();
  await expect(menu(page)).toHaveText('Redis 6.2');
  await expect(banner(page, 'lessonVersion')).toBeHidden();

  await page.goto(`/#${LESSON}`);
  await expect(menu(page)).toHaveText('Redis 7.0');
  await choose(page, 'switch', '7.2');
  await expect(banner(page, 'lessonVersion')).toHaveText('This lesson runs on Redis 7.0.');
});

test('compare mode draws and steps both versions, through a reload, a link and a rewind', async ({
  page,
  context,
}) => {
  await openApp(page);
  await choose(page, 'compare', '6.2');
  await expect(menu(page)).toHaveText('7.0 | 6.2');
  const last = `LPUSH l ${'z'.repeat(300)}`;
  await paste(page, `HSET user name Ada\nRPUSH l ${'a'.repeat(250)} ${'b'.repeat(250)}\n${last}\n`);
  await expect(pane(page, '6.2').locator('mark')).toHaveText([/ziplist of/, /MEMORY USAGE/]);
  await expect(pane(page, '7.0').locator('mark')).toHaveText([/listpack of/, /MEMORY USAGE/]);
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'after');
  await stepTo(page, 'prevlen.cascade', 'Back');
  const captions = [/No such step in this version/, /\d+ bytes/];
  await expect(page.locator('.caption-bar p')).toHaveText(captions);
  await expectAccessible(page);
  await page.reload();
  await expect(menu(page)).toHaveText('7.0 | 6.2');
  await expect(page.locator('.caption-bar p')).toHaveText(captions);

  const other = await context.newPage();
  await other.goto(await shareLink(page));
  await ready(other);
  await expect(other.locator('.caption-bar p')).toHaveText(captions);

  await other.locator('.xterm-helper-textarea').focus();
  for (let line = 0; line < 3; line++) await other.keyboard.press('Shift+ArrowUp');
  await other.getByRole('toolbar', { name: 'HSET user name Ada' }).getByText('Rewind to here').click();
  await expect(screen(other)).toContainText(
    /7\.0: listpack, \d+ B \(18 B packed\)\s+6\.2: ziplist, \d+ B \(22 B packed\)/,
  );
  // All but the count and the end byte.
  await expect(pane(other, '6.2').locator('[data-differs]')).toHaveCount(4);
  await button(other, 'Stop comparing').click();
  await expect(menu(other)).toHaveText('Redis 7.0');
  await expect(screen(other)).not.toContainText('≠');
});

test('Valkey goes by its own name, is compared with Redis 8.6, and says which protocol its nodes show', async ({
  page,
}) => {
  await openApp(page);
  await choose(page, 'switch', 'valkey-9.1');
  await expect(menu(page)).toHaveText('Valkey 9.1');
  await choose(page, 'compare', '8.6');
  await expect(menu(page)).toHaveText('Valkey 9.1 | 8.6');
  await paste(page, 'SET lock me\nDELIFEQ lock me\n');
  await finished(page, 'DELIFEQ lock me');
  await expect(screen(page)).toContainText(/\(integer\) 1\s*≠\s+8\.6: \(error\) ERR unknown command/);
  await choose(page, 'compare', '8.6');
  await expect(menu(page)).toHaveText('Valkey 9.1');
  await chooseTopology(page, 'Replicas');
  await expect(page.locator('[data-protocol]')).toHaveText('Redis 7’s protocol');
});
