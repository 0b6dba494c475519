/**
 * Takes the main paths in an ordinary Firefox: `npm run test:firefox [PATH…]`. Playwright's BiDi driver needs
 * commands that Firefox ESR lacks, so Puppeteer drives it.
 */
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Browser, launch } from 'puppeteer-core';
import { findProgram } from '../chromium';
import { type Driver, PATIENCE } from './tab';
import { takePaths } from './take';

/** Firefox looks up no host name, and its own services have nothing to do. */
const OFFLINE = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'browser.region.update.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

function startFirefox(downloads: string): Promise<Browser> {
  const executablePath = process.env.REDSCOPE_FIREFOX || findProgram(['firefox-esr', 'firefox']);
  if (!executablePath || !existsSync(executablePath))
    throw new Error('Firefox was not found. Put it on PATH, or name it in REDSCOPE_FIREFOX.');
  return launch({
    browser: 'firefox',
    executablePath,
    ...PATIENCE,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: {
      ...OFFLINE,
      'intl.accept_languages': 'en-US',
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
    },
  });
}

async function newProfile(firefox: Browser, downloads: string): Promise<Driver> {
  const profile = await firefox.createBrowserContext();
  const page = await profile.newPage();
  const errors: string[] = [];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on('pageerror', (error) => errors.push(String(error)));
  return {
    go: (url) => page.goto(url),
    reload: () => page.reload(),
    resize: (size) => page.setViewport(size),
    evaluate: (expression) => page.evaluate(expression),
    click: (selector) => page.locator(selector.startsWith('//') ? `xpath/${selector}` : selector).click(),
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot(),
    async download(ending) {
      const name = (await readdir(downloads)).find((each) => each.endsWith(ending));
      return name ? readFile(join(downloads, name)) : Buffer.of();
    },
    errors: async () => errors,
    close: () => profile.close(),
  };
}

const folder = resolve('test-results/firefox');
const firefox = await startFirefox(folder);
await takePaths(folder, () => newProfile(firefox, folder)).finally(() => firefox.close());
