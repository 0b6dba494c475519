import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button } from './helpers';
import { expectRehashStep, LESSON, REHASH } from './sharing';

const PROJECTORS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];

test.use({ reducedMotion: 'reduce' });

test('presenting is large and spare, and a clicker works from the console', async ({ page }) => {
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await button(page, 'Present').click();
  await expect(page.getByRole('complementary')).toHaveCount(0);
  const caption = page.locator('.caption-bar');
  for (const viewport of PROJECTORS) {
    await page.setViewportSize(viewport);
    await expect(page.locator('.console')).toBeInViewport({ ratio: 1 });
    expect(
      await caption.evaluate((bar) => parseFloat(getComputedStyle(bar).fontSize)),
    ).toBeGreaterThanOrEqual(22);
    expect(await caption.evaluate((bar) => bar.scrollHeight - bar.clientHeight)).toBe(0);
  }

  const input = page.locator('.xterm-helper-textarea');
  await input.press('PageDown');
  await expect(page.locator('.player-place')).toHaveText('6 / 9');
  await page.keyboard.press('PageUp');
  await expectRehashStep(page);
  await expect(input).toBeFocused();

  await page.reload();
  await expect(button(page, 'Stop presenting')).toBeVisible();
  await input.press('Escape');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Present')).toBeVisible();
});

test('a clicker goes through a prediction and on to the next page', async ({ page }) => {
  await page.goto(`/#${LESSON}`);
  await expect(page.locator('.lesson-count')).toHaveText(/^3 of/);
  await page.keyboard.press('F8');
  await expect(button(page, 'Stop presenting')).toBeVisible();
  await expectAccessible(page);
  const input = page.locator('.xterm-helper-textarea');
  await input.press('PageDown');
  await expect(page.locator('.lesson')).toContainText('The answer');
  await input.press('PageDown');
  await expect(page.locator('.lesson-count')).toHaveText(/^4 of/);
});

test('a plot is drawn large, with nothing to scroll to', async ({ page }) => {
  await page.goto(`/#${LESSON}`);
  await button(page, /^Page 4:/).click();
  await button(page, 'Present').click();
  for (const viewport of PROJECTORS) {
    await page.setViewportSize(viewport);
    await expect(page.locator('.plot')).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator('.plot > svg').boundingBox())!.height).toBeGreaterThan(320);
  }
});

test('on a phone a lesson stands above its picture, with its buttons in reach', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/#${LESSON}`);
  await button(page, 'Answer to go on').click();
  await expect(page.locator('[data-card=predict]')).toBeInViewport({ ratio: 0.99 });
  await button(page, 'Still two').click();
  await expect(page.locator('#stage [data-diagram]')).toBeInViewport({ ratio: 0.5 });
  await button(page, 'Next page').click();
  await expect(page.locator('.lesson-count')).toHaveText(/^4 of/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
