import { expect, test } from '@playwright/test';
import { button, openApp, ready, type } from './helpers';
import { openView } from './views';

test('a crashed server says so, over a reload too, and its log tells of the restart', async ({ page }) => {
  await openApp(page);
  await type(page, 'SET pet cat', 'SAVE', ':crash');
  await expect(button(page, /server log/)).toContainText('stopped');
  await openView(page, 'Keyspace');
  await expect(page.locator('#stage')).toContainText('The server is stopped');
  await expect(page.locator('.keys-note')).toHaveText('The server is stopped.');
  await expect(page.locator('.suggestion code')).toHaveText([':restart']);
  await page.reload();
  await ready(page);
  await openView(page, 'Keyspace');
  await page.locator('#stage').getByRole('button', { name: 'Restart', exact: true }).click();
  await button(page, 'server log').click();
  await expect(page.getByRole('region', { name: 'server log' })).toContainText('keys loaded: 1');
});

test('a view from the menu takes its place in the trail', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await openApp(page);
  await button(page, 'All views').click();
  await page.getByRole('dialog', { name: 'All views' }).getByText('Script', { exact: true }).click();
  await expect(page.getByRole('tab', { name: 'Script', selected: true })).toBeInViewport({ ratio: 0.99 });
  await expect(button(page, 'Keyboard shortcuts')).toBeInViewport({ ratio: 1 });
});
