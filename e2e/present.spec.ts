import { expect, test } from '@playwright/test';
import { button } from './helpers';
import { expectRehashStep, REHASH } from './sharing';

test.use({ reducedMotion: 'reduce' });

test('presenting is large and spare, and a clicker works from the console', async ({ page }) => {
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await button(page, 'Present').click();
  await expect(page.getByRole('complementary')).toHaveCount(0);
  const caption = page.locator('.caption-bar');
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 1024, height: 768 },
  ]) {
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
