/** An ordinary Firefox, over WebDriver BiDi. Playwright's BiDi driver needs commands that Firefox ESR lacks. */
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type Browser, type KeyInput, launch, type Page } from 'puppeteer-core';
import { findProgram } from '../chromium';

const PATIENCE = { timeout: 60_000 };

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

export function startFirefox(downloads: string): Promise<Browser> {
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

export class Tab {
  readonly errors: unknown[] = [];

  /** Screenshots and downloads go to `folder`. */
  constructor(
    readonly page: Page,
    readonly url: string,
    private readonly folder: string,
  ) {
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on('pageerror', (error) => this.errors.push(error));
  }

  async open(fragment = ''): Promise<void> {
    await this.page.goto(this.url + fragment);
    await this.sees('.app[data-ready=true]');
  }

  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
  }

  async sees(selector: string, text = ''): Promise<void> {
    await expect
      .poll(() => this.texts(selector), { ...PATIENCE, message: selector })
      .toContainEqual(expect.stringContaining(text));
  }

  click(selector: string): Promise<void> {
    return this.page.locator(selector).click();
  }

  button(name: string): Promise<void> {
    return this.click(`xpath///button[@aria-label="${name}" or .="${name}" or .//strong="${name}"]`);
  }

  press(key: KeyInput): Promise<void> {
    return this.page.keyboard.press(key);
  }

  async type(...lines: string[]): Promise<void> {
    await this.page.focus('.xterm-helper-textarea');
    for (const line of lines) await this.page.keyboard.type(`${line}\n`);
  }

  async openView(name: string): Promise<void> {
    const shown = await this.texts('.view-tabs [role=tab]');
    if (!shown.includes(name)) await this.click('.view-tabs .lucide-chevron-down');
    await this.button(name);
  }

  drop(content: string): Promise<void> {
    return this.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'run.json'));
      dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    }, content);
  }

  /** The download with this ending, once it has some content. */
  async downloaded(ending: string): Promise<Buffer> {
    const read = async (): Promise<Buffer> => {
      const name = (await readdir(this.folder)).find((each) => each.endsWith(ending));
      return name ? readFile(join(this.folder, name)) : Buffer.of();
    };
    await expect.poll(async () => (await read()).length, PATIENCE).toBeGreaterThan(0);
    return read();
  }

  async shoot(name: string): Promise<void> {
    await this.page.waitForSelector('#stage [data-settled=false]', { hidden: true });
    await this.page.screenshot({ path: `${this.folder}/screens/${name}.png` });
  }
}
