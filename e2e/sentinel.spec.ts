import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, type } from './helpers';
import { openTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the Sentinels view shows the leader and its rule, and follows the player back', async ({ page }) => {
  await openTopology(page, 'sentinel');
  await page.getByRole('tab', { name: 'Sentinels' }).click();
  await type(page, ':on 6381 CONFIG SET replica-priority 10');
  await button(page, 'Crash the master').click();
  await expect(button(page, 'Crash the master')).toBeDisabled();
  await type(page, ':wait 10s');
  await expect(drawn(page, { leader: 'true' })).toHaveCount(1);
  await expect(drawn(page, { candidate: 6381, picked: 'true', rule: 'priority' })).toBeVisible();
  await expectAccessible(page);

  await page.locator('.events-panel [data-event="sentinel.odown"] button').first().click();
  await expect(drawn(page, { odown: 'true' })).toHaveCount(1);
  await expect(drawn(page, { picked: 'true' })).toHaveCount(0);
});

test('the wait after an election without a winner is explained, and can be skipped', async ({ page }) => {
  const caption = page.locator('.caption-bar');
  await openTopology(page, 'sentinel', ':crash 26380 26381 6379');
  await type(page, ':on 26379 SENTINEL SET mymaster quorum 1 failover-timeout 30000', ':wait 18s');
  await expect(caption).toContainText(/No Sentinel may stand again for \d+ s/);
  await button(page, 'Skip the wait').click();
  await expect(caption).toContainText('S1 asks to lead the failover');
  await type(page, ':wait 18s');
  await expect(button(page, 'Skip the wait')).toBeVisible();
  await button(page, 'Step').click();
  await expect(caption).toContainText('S1 asks to lead the failover');
});
