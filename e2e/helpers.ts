import { expect, type Locator, type Page } from '@playwright/test';

/** Opens the app and waits until it takes commands. From the map it goes into Key, so that the stage follows them. */
export async function openApp(page: Page): Promise<void> {
  await page.goto('/');
  await ready(page);
  if ((await page.locator('#stage').getAttribute('data-shows')) === 'inside') await intoKey(page);
}

export async function intoKey(page: Page): Promise<void> {
  await page.locator('#stage [data-part="object"]').press('Enter');
  await expect(page.locator('#stage [data-view="inside"]')).toHaveCount(0);
  await page.locator('.xterm-helper-textarea').first().focus();
}

export async function ready(page: Page): Promise<void> {
  await expect(page.locator('.app')).toHaveAttribute('data-ready', 'true');
}

/** Types each line in the console, and presses Enter. */
export async function type(page: Page, ...lines: string[]): Promise<void> {
  await page.locator('.xterm-helper-textarea').first().focus();
  for (const line of lines) {
    await page.keyboard.type(line);
    await page.keyboard.press('Enter');
  }
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole('button', { name, exact: true });
}

/** What the stage has drawn with these `data-*` attributes. */
export function drawn(page: Page, data: Record<string, string | number>): Locator {
  const attributes = Object.entries(data).map(([name, value]) => `[data-${name}="${value}"]`);
  return page.locator(`#stage ${attributes.join('')}`);
}

export function keyNames(page: Page): Locator {
  return page.locator('.key-row code');
}

export function banner(page: Page, kind: string): Locator {
  return page.locator(`[data-banner="${kind}"]`);
}

export async function startExample(page: Page, id: string): Promise<void> {
  await page.locator(`#stage [data-example="${id}"]`).click();
  await expect(page.locator('[aria-current="step"]')).toBeVisible();
}

/** Presses Step or Back until the caption is about a step of this kind, or `before` or `after`. */
export async function stepTo(page: Page, kind: string, direction: 'Step' | 'Back' = 'Step'): Promise<void> {
  const control = button(page, direction);
  do {
    await expect(control, `no ${kind} step that way`).toBeEnabled();
    await page.keyboard.press(direction === 'Step' ? 'PageDown' : 'PageUp');
  } while ((await page.locator('.caption-bar').getAttribute('data-step')) !== kind);
}

/** Moves the clock on, from its menu. */
export async function jump(page: Page, by: '+1s' | '+10s' | '+1m'): Promise<void> {
  await button(page, 'Jump ahead').click();
  await button(page, by).click();
  await button(page, 'Jump ahead').click();
}

/** Waits until the player has stopped at the end of this command. */
export async function finished(page: Page, command: string): Promise<void> {
  await expect(page.locator('.steps-title')).toHaveText(command);
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'after');
}

/** Pastes in the console, as the browser does for Ctrl+V. */
export async function paste(page: Page, text: string): Promise<void> {
  await page
    .locator('.xterm-helper-textarea')
    .first()
    .evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      input.focus();
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
}

/** Acts in the first frame in which the worker reports progress. From outside the page, the work may be over before it is seen. */
export async function whenBusy(page: Page, action: 'stop' | 'reload'): Promise<void> {
  const reloaded = action === 'reload' && page.waitForEvent('load');
  await page.evaluate(`new Promise((resolve) => {
    const look = () => {
      const stop = document.querySelector('.busy:has(progress[value]) button');
      if (!stop) return requestAnimationFrame(look);
      resolve();
      setTimeout(() => ${action === 'stop' ? 'stop.click()' : 'location.reload()'}, 20);
    };
    look();
  })`);
  await reloaded;
}
