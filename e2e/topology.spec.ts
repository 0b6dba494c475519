import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { banner, button, drawn, jump, keyNames, openApp, ready, type } from './helpers';
import { chooseTopology, node, onNode, openTopology, stepToEvent } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a crashed master is replaced, and after a rewind it all happens again', async ({ page }) => {
  const master = drawn(page, { role: 'master', state: 'up' });
  await openTopology(page, 'sentinel', ':app rate 5');
  await onNode(page, 6379, 'Crash');
  await expect(node(page, 6379)).toHaveAttribute('data-state', 'down');
  await expect(master).toHaveCount(0);

  const events = await stepToEvent(page, 'repl.promote');
  const promoted = await master.getAttribute('data-site');
  expect(['6380', '6381']).toContain(promoted);

  await page.locator('.events-panel [data-event="world.crash"] button').click();
  await expect(master).toHaveCount(0);
  await expect(drawn(page, { kind: 'headline' })).toContainText('Master A has crashed');
  await button(page, 'Rewind to here').click();
  await expect(banner(page, 'rewoundTo')).toBeVisible();
  await expect(page.locator('.events-panel [data-when=ahead]')).toHaveCount(0);
  await page.getByRole('button', { name: 'Stop when…' }).click();
  await page.getByLabel('A replica is promoted').check();
  await page.keyboard.press('Escape');
  await jump(page, '+10s');
  await expect(page.locator('.clock')).toHaveAttribute('data-hold', 'breakpoint');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'repl.promote');
  const again = await page.locator('.events-panel li:not([data-when=ahead])').allInnerTexts();
  expect(again.slice(-events.length)).toEqual(events);
  await expect(master).toHaveAttribute('data-site', promoted!);
});

test('a master that is cut off with the application loses the writes that it acknowledged', async ({
  page,
}) => {
  const lost = page.locator('.writes [data-count=lost] dd');
  await openTopology(page, 'sentinel', ':app rate 5');
  await button(page, 'Partition…').click();
  await page.getByRole('checkbox', { name: 'A · master' }).check();
  await page.getByRole('checkbox', { name: 'Application' }).check();
  await button(page, 'Cut').click();
  await expect(drawn(page, { 'cut-off': 'true' })).toHaveCount(2);
  await expect(drawn(page, { edge: 'replication', state: 'silent', cut: 'both' })).toHaveCount(2);
  await expect(drawn(page, { wall: 'whole' })).toBeVisible();
  await expect(lost).toHaveText('0');

  await type(page, ':wait 30s');
  await expect(drawn(page, { role: 'master' })).toHaveCount(2);
  await expect(node(page, 6379)).toHaveAttribute('data-pile', /^15\d doomed$/);
  await expect(page.locator('.writes')).toContainText('will be lost');
  await button(page, 'Heal').click();
  await type(page, ':wait 30s');
  await expect(node(page, 6379)).toHaveAttribute('data-role', 'replica');
  // Five a second, for as long as the cut lasted.
  expect(Number(await lost.innerText())).toBeGreaterThanOrEqual(150);
  await expect(node(page, 6379)).toHaveAttribute('data-pile', /lost$/);
  await expectAccessible(page);
  await button(page, 'Sequence').click();
  await expect(page.locator('#stage [data-sequence]')).toContainText('skipped');
});

test('a write is followed to a replica, and a reload stands at the same message', async ({ page }) => {
  const message = page.locator('#stage [data-current-message]');
  await openApp(page);
  await chooseTopology(page, 'Sentinel');
  await expect(node(page, 'app')).toBeVisible();
  await chooseTopology(page, 'Replicas');
  await button(page, 'Show…').click();
  await page.getByRole('checkbox', { name: 'Heartbeats' }).uncheck();
  await page.keyboard.press('Escape');
  await page.locator('.clock').getByRole('button', { name: 'Pause' }).click();
  await type(page, 'SET greeting <b>hi</b>');
  await expect(keyNames(page)).toHaveText(['greeting']);
  await node(page, 6380).click();
  await expect(keyNames(page)).toHaveCount(0);
  await page.keyboard.press('Escape');

  await button(page, 'Back').click();
  await page.keyboard.press('Alt+PageDown');
  await expect(message).toHaveAttribute('data-current-message', /SET greeting/);
  await page.reload();
  await ready(page);
  await message.getByRole('button').click();
  await expect(page.getByRole('dialog')).toContainText('<b>hi</b>\\r\\n');
  await page.keyboard.press('Escape');
  await jump(page, '+1s');
  await onNode(page, 6380, 'Console');
  await expect(page.locator('.console-tab [aria-pressed=true]')).toHaveText('replica 6380');
  await expect(keyNames(page)).toHaveText(['greeting']);
});
