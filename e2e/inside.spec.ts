import { expect, type Page, test } from '@playwright/test';
import { button, drawn, paste, ready, type } from './helpers';

const caption = (page: Page) => page.locator('.caption-bar');
const chapter = (page: Page, name: string) => page.locator(`.chapters [data-chapter="${name}"]`);
const atBeat = (page: Page, kind: string) =>
  expect(page.locator('#stage [data-view="inside"]')).toHaveAttribute('data-beat', kind);

async function openMap(page: Page): Promise<void> {
  await page.goto('/');
  await ready(page);
  await expect(drawn(page, { part: 'keyspace' })).toContainText('0 keys');
}

test('a part leads into its view at the same step, and one click comes back', async ({ page }) => {
  await openMap(page);
  await type(page, 'SET name Ada');
  await atBeat(page, 'reply');
  await chapter(page, 'find').click();
  await expect(caption(page)).toContainText('There is no such key');
  await expect(drawn(page, { key: 'name' })).toHaveCount(0);
  await button(page, 'Step').click();
  await drawn(page, { part: 'object' }).click();
  await expect(page.locator('.view-tabs [role=tab]')).toHaveText(['Inside Redis', 'Key']);
  await expect(caption(page)).toHaveAttribute('data-step', 'key.store');
  await page.getByRole('tab', { name: 'Inside Redis' }).click();
  await atBeat(page, 'store');

  await type(page, 'NOSUCH');
  await expect(page.locator('.chapters button')).toHaveText(['read', 'refuse', 'reply']);
});

test('Step lets the clock run to the replica and the fsync, and a reload finds the beat', async ({
  page,
}) => {
  await openMap(page);
  await drawn(page, { line: 'CONFIG SET appendonly yes' }).click();
  await drawn(page, { line: ':add replica' }).click();
  await type(page, ':wait 7s');
  await expect(drawn(page, { part: 'replica', which: 6380 })).toContainText('up to date');
  await page.keyboard.press('Alt+Shift+ArrowLeft');
  await expect(page.locator('.clock')).toHaveAttribute('data-hold', 'paused');
  await paste(page, 'CONFIG SET appendfsync no\nSET name Ada\n');
  await expect(caption(page)).toContainText('though the disk does not have the write yet');
  await button(page, 'Step').click();
  await expect(caption(page)).toContainText('after the command, replica B applies the write');
  await expect(drawn(page, { part: 'cache' })).toContainText('SET name Ada');
  await button(page, 'Step').click();
  await expect(caption(page)).toContainText(/3\d(\.\d)?\ss after the command, the kernel/);
  await expect(drawn(page, { part: 'cache' })).toContainText('empty');

  await button(page, 'Back').click();
  await atBeat(page, 'replica B');
  await page.reload();
  await atBeat(page, 'replica B');
  await expect(drawn(page, { part: 'cache' })).toContainText('SET name Ada');
});

test('with the clock running only the last of several commands plays, on to its fsync', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await openMap(page);
  await type(page, 'CONFIG SET appendonly yes', ':wait 1s', 'SET a 1', 'SET b 2', 'SET c 3');
  await expect(caption(page)).toContainText('“c”');
  await expect(caption(page)).toContainText('an fsync puts the write on the disk', { timeout: 15_000 });
  await type(page, 'SET gone 1 PX 300');
  await expect(caption(page)).toContainText('past its deadline', { timeout: 15_000 });
});

test('the first screen starts each main job in one click', async ({ page }) => {
  await openMap(page);
  const views = { rehash: 'keyspace', skiplist: 'key', slot: 'slots', power: 'disk', failover: 'network' };
  for (const [job, view] of Object.entries(views)) {
    await page.locator(`[data-job="${job}"]`).click();
    await expect(page.locator('#stage')).toHaveAttribute('data-shows', view);
    if (job === 'failover') await expect(chapter(page, 'fault')).toBeVisible();
    await expect(page.locator('.player')).toHaveAttribute('data-playing', String(job === 'failover'));
    await expect(caption(page)).not.toBeEmpty();
    if (job === 'slot' || job === 'failover') await button(page, 'One server').click();
    else await button(page, 'New run').click();
  }
  await button(page, 'Start the course').click();
  await expect(page.locator('.lesson-side')).toContainText('One SET, from you to the disk');
  await expect(drawn(page, { part: 'loop' })).toBeVisible();
  await button(page, /Run this/).click();
  await atBeat(page, 'reply');
  await expect(drawn(page, { part: 'object' })).toContainText('Ada');
});

test('the map comes to rest while the clock runs', async ({ page }) => {
  await openMap(page);
  await type(page, 'SET name Ada');
  await atBeat(page, 'reply');
  await expect(page.locator('.clock-time')).toHaveText(/^00:(0[6-9]|[1-5])/);
  await expect(page.locator('#stage [data-settled="true"]')).toHaveCount(1);
  const before = await page.locator('.clock-time').innerText();
  const changes = await page.locator('#stage').evaluate(
    (stage) =>
      new Promise((resolve) => {
        let count = 0;
        new MutationObserver(() => count++).observe(stage, {
          subtree: true,
          attributeFilter: ['data-settled'],
        });
        setTimeout(() => resolve(count), 1500);
      }),
  );
  await expect(page.locator('.clock-time')).not.toHaveText(before);
  expect(changes).toBe(0);
});
