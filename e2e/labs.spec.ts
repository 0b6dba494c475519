import { expect, type Locator, type Page, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, keyNames, openApp, ready, type } from './helpers';
import { faultyLabels } from './labels';

async function openLab(page: Page, id: string): Promise<void> {
  await openApp(page);
  await button(page, 'Labs').click();
  await page.locator(`[data-lab="${id}"]`).click();
}

const count = (page: Page, name: string): Locator => page.locator(`#stage [data-count="${name}"]`);
const lineOf = (page: Page, worker: string): Locator =>
  page.locator(`#stage [data-line]:has([data-worker="${worker}"])`);

test('a race by hand oversells, survives a reload, and is gone with the fix', async ({ page }) => {
  await openLab(page, 'flash-sale');
  await button(page, 'By hand').click();
  await expect(lineOf(page, 'A')).toContainText("redis('GET', 'stock')");
  await button(page, 'Step A').click();
  await expect(lineOf(page, 'A')).toContainText("redis('DECR', 'stock')");
  await expect(lineOf(page, 'B')).toContainText("redis('GET', 'stock')");
  for (const worker of 'BABAB') await button(page, `Step ${worker}`).click();
  await expect(count(page, 'oversold')).toHaveText('1');
  await expectAccessible(page);

  await page.reload();
  await ready(page);
  await expect(count(page, 'oversold')).toHaveText('1');

  await button(page, 'Lua').click();
  for (const worker of 'ABAB') await button(page, `Step ${worker}`).click();
  await expect(count(page, 'orders')).toHaveText('1');
  await expect(count(page, 'oversold')).toHaveText('0');
});

test('a version says when the controls defeat it, and its comments follow the language', async ({ page }) => {
  await openApp(page);
  await type(page, 'SET mine 1', ':lab race breakdown mutex');
  const tile = page.locator('#stage [data-verdict]:has([data-count="stampede"])');
  await expect(tile).toHaveAttribute('data-verdict', 'good');
  await button(page, 'Controls').click();
  await button(page, '3000 ms').click();
  await expect(page.locator('#stage')).toContainText('Not prevented with these controls: Duplicate loads.');
  await expect(tile).toHaveCount(0);
  await expect(keyNames(page)).toHaveText(['hot', 'mine']);
  await page.getByText('中文').click();
  await expect(page.locator('#stage')).toContainText('// 再查一次');
});

test('a violation is shown at its moment, and the versions stand side by side', async ({ page }) => {
  await openLab(page, 'breakdown');
  await button(page, 'To the end').click();
  await expect(page.locator('[data-view="lab"]')).toHaveAttribute('data-running', 'false');
  const stampedes = await count(page, 'stampede').innerText();
  expect(Number(stampedes)).toBeGreaterThan(0);

  await button(page, 'Side by side').click();
  await expect(page.locator('[data-version] td:first-of-type')).toHaveText([stampedes, '0', '0', '0'], {
    timeout: 60_000,
  });

  await button(page, 'Code').click();
  await button(page, 'Show me').click();
  await expect(page.locator('#stage [data-kind=headline]')).toContainText('and 2 workers load the same row');

  await button(page, 'Code').click();
  await page.keyboard.press('F8');
  await expect(page.locator('.app')).toHaveAttribute('data-mode', 'present');
  await expect.poll(() => page.evaluate(faultyLabels, 18)).toEqual([]);
});

test('a race that is found plays in the picture, and joins the run only when asked', async ({ page }) => {
  await openApp(page);
  await type(page, ':lab race flash-sale');
  await button(page, 'Find a race').click();
  const answer = page.getByRole('region', { name: 'What the race finder found' });
  await expect(answer).toContainText('These two lines raced: A’s GET stock');
  await expect(page.locator('#stage [data-raced]')).toHaveText([/'GET'/, /'DECR'/]);
  await answer.getByRole('button', { name: 'step A' }).last().click();
  await expect(count(page, 'oversold')).toHaveText('1');
  await expectAccessible(page);
  await button(page, 'Back to the run').click();
  await expect(count(page, 'oversold')).toHaveText('0');

  await button(page, 'Find a race').click();
  await button(page, 'Run these lines').click();
  await expect(answer).toBeHidden();
  await expect(count(page, 'oversold')).toHaveText('1');
});
