import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, openApp, type } from './helpers';
import { chooseTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the Sentinels view shows the leader and its rule, and follows the player back', async ({ page }) => {
  await openApp(page);
  await chooseTopology(page, 'Sentinel');
  await page.getByRole('tab', { name: 'Sentinels' }).click();
  // Some seeds split the vote, and a short time-out lets the retry come within the wait.
  const quick = [26379, 26380, 26381].map(
    (port) => `:on ${port} SENTINEL SET mymaster failover-timeout 5000`,
  );
  await type(page, ':on 6381 CONFIG SET replica-priority 10', ...quick);
  await button(page, 'Crash 6379').click();
  await expect(button(page, 'Crash 6379')).toBeDisabled();
  await type(page, ':wait 25s');
  await expect(drawn(page, { leader: 'true' })).toHaveCount(1);
  await expect(drawn(page, { candidate: 6381, chosen: 'true', rule: 'priority' })).toBeVisible();
  await expectAccessible(page);

  await page.locator('.events-panel [data-event="sentinel.odown"] button').first().click();
  await expect(drawn(page, { odown: 'true' })).toHaveCount(1);
  await expect(drawn(page, { chosen: 'true' })).toHaveCount(0);
});
