import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, openApp, type } from './helpers';
import { chooseTopology } from './topology';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the backlog shows a replica that is away, and why its resync is partial', async ({ page }) => {
  const choose = async (name: string): Promise<void> => {
    await button(page, 'Try').click();
    await button(page, name).click();
  };
  const replica = drawn(page, { replica: 6381 });
  await openApp(page);
  await chooseTopology(page, 'Replicas');
  await page.getByRole('tab', { name: 'Backlog' }).click();
  await choose('Cut off a replica');
  await choose('Write about 10 KB');
  await expect(replica).toHaveAttribute('data-standing', 'away');
  await choose('Let it back');
  await type(page, ':wait 1s');
  await expect(drawn(page, { note: 'outcome' })).toContainText('Partial resync');
  await expect(replica).toHaveAttribute('data-standing', 'level');
  await expectAccessible(page);
});
