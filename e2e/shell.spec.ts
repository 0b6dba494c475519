import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { banner, button, finished, keyNames, openApp, ready, startExample, type } from './helpers';
import { openTopology } from './topology';

test.describe('in a dark, Chinese browser', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark' });

  test('the defaults follow it, and choices outlast a reload', async ({ page }) => {
    const html = page.locator('html');
    await openApp(page);
    await expect(html).toHaveAttribute('data-theme', 'dark');
    await expect(page.getByText('观察 rehash')).toBeVisible();
    await button(page, 'English').click();
    await button(page, 'Light theme').click();
    await page.getByRole('switch', { name: 'Details' }).click();
    await page.reload();
    await expect(html).toHaveAttribute('data-theme', 'light');
    await expect(html).toHaveAttribute('lang', 'en');
    await expect(page.getByRole('switch', { name: 'Details' })).toBeChecked();
  });
});

test('a lowered setting stays in sight until it is restored', async ({ page }) => {
  await openApp(page);
  await startExample(page, 'skiplist');
  await expect(page.locator('.settings')).toContainText('4 (default 128)');
  await button(page, 'Restore zset-max-listpack-entries').click();
  await finished(page, 'CONFIG SET zset-max-listpack-entries 128');
  await expect(page.locator('.settings')).toHaveCount(0);
});

test('the key list filters, keeps text as text, and suggests commands on its own database', async ({
  page,
}) => {
  await openApp(page);
  await type(page, 'MSET a 1 b 2 c 3 d 4 <b>e</b> 5 会话 6', 'SELECT 3', 'SET far 1');
  await expect(keyNames(page)).toHaveText(['far']);
  await page.getByLabel('Database').selectOption('0');
  await expect(keyNames(page).first()).toHaveText('<b>e</b>');
  await page.getByLabel('Filter keys').fill('会');
  await expect(keyNames(page)).toHaveText(['会话']);
  await keyNames(page).click();
  await button(page, /^INCR 会话/).click();
  await expect(page.locator('.caption-reply')).toHaveText('(integer) 7');
});

test('the two futures of a rewind can be told apart, and the clock’s reason stays true', async ({ page }) => {
  await openTopology(page, 'sentinel');
  await type(page, ':wait 2s', ':wait 2s');
  await expect(page.locator('.clock-time')).toHaveText('00:05.0');
  await page.locator('.scrubber').fill('2000');
  await button(page, 'Rewind to here').click();
  await expect(banner(page, 'rewoundTo')).toBeVisible();
  await type(page, ':wait 2s');
  await expect(page.locator('.clock-time')).toHaveText('00:04.0');
  await expect(page.locator('.clock-reason')).toHaveText(/^Held since you rewound/);
  await button(page, 'Runs').click();
  const titles = [':wait 2safter a rewind to 00:02.0', ':wait 2s'];
  await expect(page.locator('.run-title')).toHaveText(titles);
  await page.reload();
  await ready(page);
  await button(page, 'Runs').click();
  await expect(page.locator('.run-title')).toHaveText(titles);
});

test('a phone needs no sideways scrolling', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openApp(page);
  await startExample(page, 'skiplist');
  await expect(button(page, 'Step')).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('the header shows every view at 1024 pixels', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await openApp(page);
  await expect(page.getByRole('tab').last()).toBeInViewport({ ratio: 0.99 });
  await expect(button(page, 'Keyboard shortcuts')).toBeInViewport({ ratio: 1 });
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await openApp(page);
    await expectAccessible(page);
    await startExample(page, 'skiplist');
    await page.getByRole('switch', { name: 'Details' }).click();
    await expectAccessible(page);
    for (const menu of ['Runs', 'Keyboard shortcuts', 'Share']) {
      await button(page, menu).press('Enter');
      await expect(page.getByRole('dialog', { name: menu })).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await expect(button(page, menu)).toBeFocused();
    }
    await page.keyboard.press('F8');
    await expect(button(page, 'Stop presenting')).toBeVisible();
    await expectAccessible(page);
  });
}
