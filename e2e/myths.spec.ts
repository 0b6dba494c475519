import { expect, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, keyNames, openApp, ready, type } from './helpers';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a reply leads to a claim, whose experiment runs on both versions beside the reader’s run', async ({
  page,
}) => {
  const hint = page.locator('.claim-hint');
  const claim = page.locator('[data-claim="ziplist"]');
  const findings = page.locator('.claim-findings');
  await openApp(page);
  await type(page, 'HSET mine f v');
  await expect(drawn(page, { view: 'key' })).toBeVisible();
  await type(page, 'OBJECT ENCODING mine');
  await hint.click();
  await expect(claim).toBeFocused();
  await claim.getByRole('button', { name: 'True', exact: true }).click();
  await claim.getByRole('button', { name: 'Run the experiment' }).click();

  await expect(findings.locator('.claim-ruling')).toHaveText('True up to Redis 6.2 You guessed “True”.');
  await expect(findings.locator('.figure').first()).toHaveText('listpack');
  await expect(drawn(page, { view: 'key' })).toContainText('cart');
  await expectAccessible(page);
  await button(page, 'Redis 6.2').click();
  await expect(findings.locator('.figure').first()).toHaveText('ziplist');
  await expect(drawn(page, { view: 'key' })).toContainText('ziplist');

  await page.locator('.lesson-head .button:has(.lucide-x)').click();
  await expect(keyNames(page)).toHaveText(['mine']);
  await type(page, 'OBJECT ENCODING mine', 'SADD ids 1');
  await expect(keyNames(page)).toHaveText(['ids', 'mine']);
  await expect(hint).toHaveCount(0);
});

test('a link opens one claim, search works in either language, and a guess is remembered', async ({
  page,
}) => {
  const claims = page.locator('[data-claim]');
  const guess = page.locator('[data-claim="odown"]').getByRole('button', { name: 'Only partly' });
  await page.goto('/#claim=odown');
  await expect(page.locator('[data-claim="odown"]')).toBeInViewport();
  await expect(claims).toHaveCount(52);
  await guess.click();

  await page.reload();
  await ready(page);
  await button(page, 'Lessons').click();
  await button(page, 'Is that true?').click();
  await page.getByRole('searchbox').fill('客观下线');
  await expect(claims).toHaveCount(1);
  await expect(guess).toHaveAttribute('aria-pressed', 'true');
  await expectAccessible(page);
  await button(page, 'Run the experiment').click();
  await expect(page.locator('.claim-ruling')).toHaveAttribute('data-outcome', 'right');
  await expect(drawn(page, { view: 'sentinel' })).toBeVisible();
});
