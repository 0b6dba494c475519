/** Takes the main paths in Firefox: `npm run test:firefox [PATH…]`. */
import { mkdir, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { serveBuilt } from '../built';
import { PATHS } from './paths';
import { startFirefox, Tab } from './tab';

const chosen = process.argv.slice(2);
const folder = resolve('test-results/firefox');
await rm(folder, { recursive: true, force: true });
await mkdir(`${folder}/screens`, { recursive: true });

const server = await serveBuilt(process.env.REDSCOPE_APP ?? 'dist/app');
const browser = await startFirefox(folder);
for (const [name, take] of Object.entries(PATHS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const profile = await browser.createBrowserContext();
  const tab = new Tab(await profile.newPage(), server.url, folder);
  try {
    await tab.open();
    await take(tab);
    expect(tab.errors).toEqual([]);
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${String(error)}`, ...tab.errors);
    await tab.shoot(`failed-${name}`);
    process.exitCode = 1;
  }
  await profile.close();
}
await browser.close();
server.stop();
console.log(`Screenshots are in ${folder}/screens`);
