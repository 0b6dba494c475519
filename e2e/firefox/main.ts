/** Takes the main paths in Firefox: `npm run test:firefox [PATH…]`. */
import { mkdir, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { withApp } from '../served';
import { PATHS } from './paths';
import { startFirefox, Tab } from './tab';

const chosen = process.argv.slice(2);
const folder = resolve('test-results/firefox');
await rm(folder, { recursive: true, force: true });
await mkdir(`${folder}/screens`, { recursive: true });

await withApp(process.env.REDSCOPE_APP ?? 'dist/app', async (chromium, url) => {
  const firefox = await startFirefox(folder);
  for (const [name, take] of Object.entries(PATHS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const profile = await firefox.createBrowserContext();
    const tab = new Tab(await profile.newPage(), url, folder);
    try {
      await tab.open();
      await take(tab, chromium);
      expect(tab.errors).toEqual([]);
      console.log(`ok      ${name}`);
    } catch (error) {
      console.log(`FAILED  ${name}: ${String(error)}`, ...tab.errors);
      await tab.shoot(`failed-${name}`);
      process.exitCode = 1;
    }
    await profile.close();
  }
  await firefox.close();
});
console.log(`Screenshots are in ${folder}/screens`);
