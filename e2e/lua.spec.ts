import { expect, test } from '@playwright/test';
import { openApp, type } from './helpers';

test('Lua is fetched from the app’s own origin, when the first script runs', async ({
  page,
  context,
  baseURL,
}) => {
  const urls: string[] = [];
  context.on('request', (request) => urls.push(request.url()));
  const binaries = (): string[] => urls.filter((url) => url.endsWith('.wasm'));
  await openApp(page);
  expect(binaries()).toEqual([]);
  await type(page, `EVAL "return cjson.encode{6 * 7, redis.call('echo', 'hi')}" 0`);
  await expect(page.locator('.xterm').first()).toContainText('[42,');
  expect(binaries()).toHaveLength(1);
  expect(urls.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
});
