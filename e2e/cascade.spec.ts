import { expect, type Page, test } from '@playwright/test';
import { button, drawn, openApp, stepTo } from './helpers';

async function openLesson(page: Page, id: string, number: number): Promise<void> {
  await openApp(page);
  await button(page, 'Lessons').click();
  await page.locator(`[data-lesson="${id}"]`).click();
  await expect(page.locator('[data-place]')).toHaveAttribute('data-place', '0.0');
  await button(page, new RegExp(`^Page ${number}:`)).click();
  await expect(page.locator('[data-place]')).toHaveAttribute('data-place', `${number - 1}.0`);
}

test('a lesson fetches Redis 6.2, and steps through a cascade update', async ({ page }) => {
  await openLesson(page, 'cascade', 2);
  await expect(drawn(page, { part: 'ziplist', role: 'item' })).toHaveCount(5);
  await page.getByLabel('Your answer').fill('5');
  await page.keyboard.press('Enter');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'prevlen.overflow');
  await stepTo(page, 'prevlen.cascade');
  await expect(page.locator('.caption-bar')).toContainText('4 entries rewritten');
  await expect(page.locator('#stage')).not.toContainText('listpack');
});
