import { expect, test } from '@playwright/test';
import { download } from './download';
import { type } from './helpers';

const LIMIT = 500_000;

test('the first prompt needs at most 500 KB, and the other commands come when they are used', async ({
  page,
  baseURL,
}) => {
  const { before } = await download(page, `${baseURL}/`);
  expect(before).toBeGreaterThan(LIMIT / 2);
  expect(before).toBeLessThanOrEqual(LIMIT);

  await type(page, `EVAL "return redis.call('XADD', 's', '7-1', 'f', 'v') .. '!'" 0`);
  await expect(page.locator('.xterm-rows')).toContainText('"7-1!"');
});
