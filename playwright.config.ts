import { defineConfig } from '@playwright/test';
import { withBeatList } from './e2e/beat-list';
import { findChromium } from './e2e/chromium';

const port = Number(process.env.REDSCOPE_TEST_PORT ?? 4391);
const baseURL = `http://127.0.0.1:${port}`;
// A folder per port lets two suites run side by side.
const outDir = `node_modules/.cache/e2e-${port}`;

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL,
    // Every test would otherwise fill a cache of its own. The offline tests allow them.
    serviceWorkers: 'block',
    storageState: withBeatList(baseURL),
    locale: 'en-US',
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `vite build --logLevel error --outDir ${outDir} && tsx e2e/serve.ts ${outDir} ${port}`,
    url: baseURL,
    timeout: 240_000,
  },
});
