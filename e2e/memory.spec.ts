import { expect, type Page, test } from '@playwright/test';
import { button, drawn, openApp, paste, startExample, stepTo } from './helpers';
import { openView } from './views';

const screen = (page: Page) => page.locator('.xterm-rows');

async function openIn(page: Page, name: string): Promise<void> {
  await openApp(page);
  await openView(page, name);
}

test('an expired key stays in memory until a lookup deletes it', async ({ page }) => {
  await openIn(page, 'Expiry');
  await page.locator('#stage [data-example="lazyExpiry"]').click();
  await expect(drawn(page, { key: 'code', state: 'stale' })).toBeVisible();
  await stepTo(page, 'after');
  await expect(drawn(page, { key: 'code', state: 'lazy' })).toBeVisible();
  await expect(drawn(page, { key: 'lock', state: 'stale' })).toBeVisible();
});

test('the cycle deletes what its sample finds, and goes on while that is much', async ({ page }) => {
  await openIn(page, 'Expiry');
  await startExample(page, 'activeExpiry');
  await expect(drawn(page, { expired: 'true' }).first()).toBeVisible();
  await expect(drawn(page, { state: 'active' })).toHaveCount(0);
  const found = await drawn(page, { expired: 'true' }).count();
  await expect(page.locator('#stage [data-thread]')).toHaveCount(
    await page.locator('#stage [data-sample]').count(),
  );
  await stepTo(page, 'expire.decide');
  await expect(drawn(page, { state: 'active' })).toHaveCount(found);
  await expect(drawn(page, { round: 1, verdict: 'again' })).toBeVisible();
});

test('a sample fills the pool, whose best is evicted though it is not the oldest key', async ({ page }) => {
  await openIn(page, 'Eviction');
  await startExample(page, 'lruVictim');
  await expect(drawn(page, { gauge: 'over' })).toBeVisible();
  await stepTo(page, 'evict.sample');
  await expect(page.locator('#stage [data-sample]')).toHaveCount(5);
  await expect(page.locator('#stage [data-pool]')).toHaveCount(0);
  await stepTo(page, 'evict.victim');
  await expect(drawn(page, { key: 'k:1', mark: 'removed' })).toContainText('evicted');
  await page.getByRole('switch', { name: 'Details' }).click();
  await expect(drawn(page, { pool: 'k:1', mark: 'removed' })).toBeVisible();
  await expect(drawn(page, { victim: 'k:1', ideal: 'k:0', better: 1 })).toBeVisible();
  await stepTo(page, 'evict.done');
  await expect(drawn(page, { gauge: 'within' })).toBeVisible();
});

test('the controls send lines that limit memory and start traffic', async ({ page }) => {
  await openIn(page, 'Eviction');
  await paste(page, 'DEBUG POPULATE 20 old 100\n');
  await page.getByLabel('Eviction policy').selectOption('allkeys-lfu');
  await expect(screen(page)).toContainText('CONFIG SET maxmemory-policy allkeys-lfu');
  await button(page, 'Limit').click();
  await button(page, 'Set').click();
  await expect(drawn(page, { gauge: 'within' })).toContainText('free');
  await button(page, 'Traffic').click();
  await page.getByLabel('Requests a second').fill('100');
  await page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
  await expect(screen(page)).toContainText(':traffic rate 100 keys 2000');
  await paste(page, ':wait 3s\n');
  await button(page, 'Over time').click();
  await expect(drawn(page, { series: 'evicted' })).toHaveAttribute('data-most', /^[1-9]\d/);
});

test('the comparison ranks five samples above one', async ({ page }) => {
  await openIn(page, 'Eviction');
  await page.locator('#stage [data-example="comparePolicies"]').click();
  await page.locator('#stage').getByRole('button', { name: 'Run all', exact: true }).click();
  const ratio = async (contender: string) =>
    Number(await drawn(page, { contender }).getAttribute('data-ratio'));
  expect(await ratio('allkeys-lru 5')).toBeGreaterThan(await ratio('allkeys-lru 1'));
  expect(await ratio('allkeys-lru 5')).toBeCloseTo(await ratio('exact'), 1);
});

test('the comparison takes the panel’s workload, started or not, and can be stopped', async ({ page }) => {
  await openIn(page, 'Eviction');
  await page.locator('#stage [data-example="comparePolicies"]').click();
  await expect(screen(page)).toContainText('noeviction');
  const runWith = async (rate: string) => {
    await button(page, 'Traffic').click();
    await page.getByLabel('Requests a second').fill(rate);
    await page.keyboard.press('Escape');
    await button(page, 'Run all').click();
  };
  await runWith('15000');
  await button(page, 'Stop').click();
  await expect(button(page, 'Run all')).toBeEnabled();
  await runWith('40');
  await expect(page.locator('#stage')).toContainText('40 requests a second');
});

test('UNLINK hands a set to the background thread, beside the stall of DEL', async ({ page }) => {
  await openIn(page, 'Memory');
  await startExample(page, 'unlink');
  await expect(drawn(page, { job: 'followers' })).toBeVisible();
  await expect(drawn(page, { flag: 'DEL' })).toContainText('ms');
  await page.keyboard.press('End');
  await expect(drawn(page, { flag: 'UNLINK' })).toContainText('µs');
});

test('defragmentation moves a value from one slab to another, and a key opens', async ({ page }) => {
  await openIn(page, 'Memory');
  await startExample(page, 'defrag');
  await stepTo(page, 'defrag.move');
  await expect(drawn(page, { move: 'from' })).toBeVisible();
  await expect(drawn(page, { move: 'to' })).toBeVisible();
  await button(page, 'Top keys').click();
  await page.locator('#stage [data-big]').first().click();
  await expect(page.getByRole('tab', { name: 'Key', exact: true })).toHaveAttribute('aria-selected', 'true');
});

test('Top keys finds the one big key among many, and keeps its picture under traffic', async ({ page }) => {
  await openIn(page, 'Memory');
  await paste(page, 'DEBUG POPULATE 100000\nSETRANGE blob 5000000 x\n:traffic rate 200 keys 5000 prefix t:');
  await button(page, 'Top keys').click();
  await expect(drawn(page, { big: 'blob' })).toBeVisible({ timeout: 30_000 });
  const heading = page.locator('[data-diagram]').getByText(/keys in all/);
  const first = await heading.textContent();
  await expect(async () => {
    expect(await drawn(page, { notice: 'counting' }).count()).toBe(0);
    expect(await heading.textContent()).not.toBe(first);
  }).toPass({ timeout: 30_000 });
});
