import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, type } from './helpers';
import { openTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the circle shows a failover, and each moment of it that the player goes back to', async ({ page }) => {
  const goTo = (kind: string) =>
    page.locator(`.events-panel [data-event="cluster.${kind}"] button`).first().click();
  await openTopology(page, 'cluster');
  await page.getByRole('tab', { name: 'Gossip' }).click();
  await button(page, 'Crash A').click();
  await type(page, ':wait 12s');
  await expect(drawn(page, { subject: 6379, opinion: 'fail' })).toHaveCount(5);
  await expect(drawn(page, { remark: 'accepts D' })).toHaveCount(4);

  await goTo('voteGranted');
  await expect(drawn(page, { remark: 'votes for D' }).first()).toBeVisible();
  await expect(drawn(page, { remark: 'accepts D' })).toHaveCount(0);
  await expectAccessible(page);

  await goTo('pfail');
  await expect(drawn(page, { opinion: 'fail' })).toHaveCount(0);
  await expect(drawn(page, { subject: 6379, opinion: 'pfail' }).first()).toBeVisible();
});

test('a double click crashes once and rewinds once, but steps twice', async ({ page }) => {
  const events = (kind: string) => page.locator(`.events-panel [data-event="${kind}"]`);
  /** The second click of a slow double click. */
  const clickAgain = async () => {
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await openTopology(page, 'cluster');
  await page.getByRole('tab', { name: 'Gossip' }).click();
  await button(page, 'Crash A').click();
  await expect(button(page, 'Restart A')).toBeVisible();
  await clickAgain();
  await type(page, ':wait 12s');
  await expect(drawn(page, { subject: 6379, opinion: 'fail' })).toHaveCount(5);
  await expect(events('world.start')).toHaveCount(0);

  await button(page, 'Restart A').dblclick();
  await type(page, ':wait 1s');
  await expect(events('cluster.fail').first()).toBeVisible();
  await expect(button(page, 'Crash A')).toBeVisible();
  await expect(events('world.start')).toHaveCount(1);

  const rows = page.locator('.events-panel [data-event]');
  await rows.first().locator('button').click();
  await expect(rows.first()).toHaveAttribute('data-when', 'current');
  await button(page, 'Step').dblclick();
  await expect(rows.nth(2)).toHaveAttribute('data-when', 'current');

  await button(page, 'Rewind to here').dblclick();
  await expect(button(page, 'Restore the old future')).toBeVisible();
  await clickAgain();
  await expect(button(page, 'Restart A')).toBeVisible();
  await expect(button(page, 'Restore the old future')).toBeVisible();
});
