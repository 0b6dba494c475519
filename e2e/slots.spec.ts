import { readFile } from 'node:fs/promises';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, type } from './helpers';
import { openTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** Each range on the map, with its owner. */
async function expectMap(page: Page, owners: Record<string, number>): Promise<void> {
  const read = (pieces: Element[]) =>
    Object.fromEntries(
      pieces.map((piece) => [piece.getAttribute('data-range'), Number(piece.getAttribute('data-owner'))]),
    );
  await expect.poll(() => page.locator('#stage [data-range]').evaluateAll(read)).toEqual(owners);
}

test('slots are moved by keyboard and by dragging, and a replica inherits them', async ({ page }) => {
  await openTopology(page, 'cluster');
  await page.getByRole('tab', { name: 'Slots' }).click();
  await type(page, 'MSET {bar}1 a {bar}2 b');
  await expectMap(page, { '0-5460': 6379, '5461-10922': 6380, '10923-16383': 6381 });

  await page.getByPlaceholder('0-999').fill('0-99');
  await button(page, 'Move 0–99 to C').press('Enter');
  await expect(drawn(page, { master: 6381, slots: 5561 })).toBeVisible();
  await page.getByPlaceholder('0-999').fill('5001-5100');
  await expectAccessible(page);
  await page.locator('#stage [data-chosen]').dragTo(drawn(page, { master: 6380 }));
  const resharded = { '0-99': 6381, '100-5000': 6379, '5101-5460': 6379, '10923-16383': 6381 };
  await expectMap(page, { ...resharded, '5001-5100': 6380, '5461-10922': 6380 });

  await button(page, 'Share').click();
  const saved = page.waitForEvent('download');
  await button(page, 'SVG').click();
  expect(await readFile(await (await saved).path(), 'utf8')).toContain('B · 5461–10922');
  await page.keyboard.press('Escape');

  await type(page, ':crash 6380', ':wait 12s');
  await expectMap(page, { ...resharded, '5001-5100': 6383, '5461-10922': 6383 });

  await button(page, 'Migration').click();
  await page.getByRole('button', { name: /names 2 keys of slot 5061/ }).click();
  await expect(drawn(page, { on: 6379 })).toHaveCount(2);
  await button(page, 'Step').click();
  await expect(drawn(page, { on: 6380, mark: 'new' })).toHaveCount(2);

  await button(page, 'Request').click();
  await type(page, 'GET {bar}1');
  await expect(drawn(page, { hop: 1 })).toContainText('MOVED 5061 → E');
  await expect(drawn(page, { hop: 2, port: 6383 })).toContainText('"a"');

  await button(page, 'Key to slot').click();
  await page.getByRole('textbox', { name: 'Key', exact: true }).fill('{user1000}.following');
  await expect(drawn(page, { stage: 'slot' })).toContainText('3443');
  await page.reload();
  await expect(drawn(page, { stage: 'slot' })).toContainText('3443');
});
