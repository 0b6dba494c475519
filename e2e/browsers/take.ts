import { mkdir, rm } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { withApp } from '../served';
import { PATHS } from './paths';
import { type Driver, Tab } from './tab';

/** Takes the paths named on the command line, or all, each in a new profile. */
export async function takePaths(folder: string, newProfile: () => Promise<Driver>): Promise<void> {
  const chosen = process.argv.slice(2);
  await rm(folder, { recursive: true, force: true });
  await mkdir(`${folder}/screens`, { recursive: true });
  await withApp(process.env.REDSCOPE_APP ?? 'dist/app', async (chromium, url) => {
    for (const [name, take] of Object.entries(PATHS)) {
      if (chosen.length > 0 && !chosen.includes(name)) continue;
      const driver = await newProfile();
      const tab = new Tab(driver, url, folder);
      try {
        await tab.open();
        // The paths read their place from the list of steps.
        await tab.click('[data-beat-list]');
        await take(tab, chromium);
        expect(await driver.errors()).toEqual([]);
        console.log(`ok      ${name}`);
      } catch (error) {
        console.log(`FAILED  ${name}: ${String(error)}`, ...(await driver.errors()));
        await tab.shoot(`failed-${name}`);
        process.exitCode = 1;
      }
      await driver.close();
    }
  });
  console.log(`Screenshots are in ${folder}/screens`);
}
