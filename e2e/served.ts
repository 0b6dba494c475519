import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type Browser, chromium } from '@playwright/test';
import { findChromium } from './chromium';

/** For scripts outside the test runner: serves a built app on a free port, and opens a browser for it. */
export async function withApp(
  app: string,
  work: (browser: Browser, url: string) => Promise<void>,
): Promise<void> {
  const server = spawn(process.execPath, ['--import', 'tsx', 'e2e/serve.ts', app, '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  const [greeting] = (await once(createInterface(server.stdout), 'line')) as [string];
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    await work(browser, greeting.slice(greeting.indexOf('http')));
  } finally {
    await browser.close();
    server.kill();
  }
}
