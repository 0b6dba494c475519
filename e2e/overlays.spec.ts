import { expect, test } from '@playwright/test';
import { drawn, finished, openApp, stepTo, type } from './helpers';

async function run(page, ...lines) {
  for (const line of lines) {
    await type(page, line);
    await expect(page.locator('.steps-title')).toHaveText(line);
  }
  await finished(page, lines.at(-1));
}

test.beforeEach(({ page }) => openApp(page));

test('a bitmap’s offset leads to a byte and a bit', async ({ page }) => {
  await run(page, 'SETBIT days 1 1', 'SETBIT days 19 1');
  await expect(drawn(page, { kind: 'headline', ones: 2 })).toBeVisible();
  await expect(drawn(page, { kind: 'byte', index: 2, bits: '00010000' })).toBeVisible();

  await stepTo(page, 'bitmap.locate', 'Back');
  await expect(page.locator('.caption-bar')).toContainText('19 = 8 × 2 + 3');
  await expect(drawn(page, { kind: 'bit', offset: 19, value: 0, mark: 'current' })).toBeVisible();
});

test('a HyperLogLog goes from hash to register to estimate', async ({ page }) => {
  await run(page, 'PFADD seen bob carol bob', 'PFADD seen a');
  await expect(drawn(page, { kind: 'estimate', value: 3 })).toBeVisible();
  await expect(drawn(page, { kind: 'truth', value: 3 })).toBeVisible();

  await stepTo(page, 'hll.raise', 'Back');
  await expect(drawn(page, { kind: 'hash', index: 12711, count: 2 })).toBeVisible();
  await expect(drawn(page, { kind: 'register', index: 12711, value: 2, mark: 'new' })).toBeVisible();
  await page.getByRole('switch', { name: 'Details' }).click();
  await expect(drawn(page, { kind: 'opcode', name: 'VAL', value: 2, mark: 'new' })).toBeVisible();
});

test('a geohash halves the map, and a search reads cells', async ({ page }) => {
  await run(page, 'GEOADD sicily 13.361389 38.115556 Palermo 15.087269 37.502669 Catania');
  await stepTo(page, 'geo.halve', 'Back');
  await expect(drawn(page, { kind: 'geohash', bits: '110001011100' })).toBeVisible();
  await expect(drawn(page, { kind: 'half', bit: 0, kept: 'true' })).toBeVisible();

  await run(page, 'GEOSEARCH sicily FROMLONLAT 15 37 BYRADIUS 150 km');
  await expect(drawn(page, { kind: 'cell', direction: 'centre', state: 'visited' })).toBeVisible();
  await expect(drawn(page, { kind: 'place', member: 'Catania', verdict: 'inside' })).toBeVisible();
  await expect(drawn(page, { kind: 'place', member: 'Palermo', verdict: 'outside' })).toBeVisible();
});
