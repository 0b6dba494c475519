import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, type } from './helpers';
import { openTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the matrix shows a failover, and each moment of it that the player goes back to', async ({ page }) => {
  const goTo = (kind: string) =>
    page.locator(`.events-panel [data-event="cluster.${kind}"] button`).first().click();
  await openTopology(page, 'cluster');
  await page.getByRole('tab', { name: 'Gossip' }).click();
  await button(page, 'Crash 6379').click();
  await type(page, ':wait 12s');
  await expect(drawn(page, { subject: 6379, opinion: 'fail' })).toHaveCount(5);
  await expect(drawn(page, { owner: '6382 @7' })).toHaveCount(5);

  await goTo('voteGranted');
  await expect(drawn(page, { election: 'votes for 6382' }).first()).toBeVisible();
  await expect(drawn(page, { owner: '6379 @1' })).toHaveCount(5);
  await expectAccessible(page);

  await goTo('pfail');
  await expect(drawn(page, { opinion: 'fail' })).toHaveCount(0);
  await expect(drawn(page, { subject: 6379, opinion: 'pfail' }).first()).toBeVisible();
});
