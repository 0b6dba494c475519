import { expect, type Page } from '@playwright/test';

/** Opens the app and waits until it takes commands. */
export async function openApp(page: Page): Promise<void> {
  await page.goto('/');
  await ready(page);
}

export async function ready(page: Page): Promise<void> {
  await expect(page.locator('.app')).toHaveAttribute('data-ready', 'true');
}

/** Types each line in the console, and presses Enter. */
export async function type(page: Page, ...lines: string[]): Promise<void> {
  await page.locator('.xterm-helper-textarea:visible, .xterm-helper-textarea').first().focus();
  for (const line of lines) {
    await page.keyboard.insertText(line);
    await page.keyboard.press('Enter');
  }
}
