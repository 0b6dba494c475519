import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, openApp, ready, type } from './helpers';

const naive = (body: string): string => `async function naive(buyer, orders) {\n${body}\n}`;

test('a lab’s code is edited, shows its errors, outlives a reload and is put back', async ({ page }) => {
  await openApp(page);
  await type(page, ':lab race flash-sale');
  const editor = page.getByRole('textbox', { name: 'Your code' });
  const status = page.getByRole('dialog').getByRole('status');
  const listing = page.locator('#stage [data-line="2"]');

  await button(page, 'Edit the code').click();
  await expect(editor).toContainText("redis('GET', 'stock')");
  await editor.fill(naive('await redis(;'));
  await button(page, 'Run this code').click();
  await expect(status).toContainText('Line 2: Syntax error');
  await expectAccessible(page);

  await page.reload();
  await ready(page);
  await button(page, 'Edit the code').click();
  await expect(editor).toContainText('await redis(;');
  await editor.fill(naive('while (true) {}'));
  await editor.press('ControlOrMeta+Enter');
  await expect(listing).toHaveAttribute('data-fault', 'true');
  await expect(page.locator('#stage')).toContainText('Line 2: The code computes without end');

  await button(page, 'Edit your code').click();
  await editor.fill(naive("if ((await redis('DECR', 'stock')) >= 0) await orders.create(buyer);"));
  await button(page, 'Run this code').click();
  await expect(listing.locator('[data-worker="A"]')).toBeVisible();
  await expect(listing).toContainText('DECR');

  await button(page, 'Back to the shipped code').click();
  await expect(listing).toContainText("redis('GET', 'stock')");
  await button(page, 'Edit the code').click();
  await expect(editor).toContainText('>= 0');
  await button(page, 'Discard the draft').click();
  await expect(status).toHaveText('This is the code that is running.');
});
