/** What the paths do in a browser that Playwright does not drive. */
import { writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

export const PATIENCE = { timeout: 60_000 };

export type Key = 'Escape' | 'PageDown' | 'F8';

/** One page in a new profile. */
export interface Driver {
  go: (url: string) => Promise<unknown>;
  reload: () => Promise<unknown>;
  resize: (size: { width: number; height: number }) => Promise<void>;
  evaluate: (expression: string) => Promise<unknown>;
  /** Waits for what a CSS selector or an XPath names. */
  click: (selector: string) => Promise<void>;
  type: (text: string) => Promise<void>;
  press: (key: Key) => Promise<void>;
  screenshot: () => Promise<Uint8Array>;
  /** What has arrived of the download with this ending. */
  download: (ending: string) => Promise<Buffer>;
  errors: () => Promise<string[]>;
  close: () => Promise<void>;
}

export class Tab {
  /** Screenshots go to `folder`. */
  constructor(
    readonly driver: Driver,
    readonly url: string,
    private readonly folder: string,
  ) {}

  /** Runs a function in the page. */
  run<T>(work: (argument: string) => T, argument = ''): Promise<T> {
    return this.driver.evaluate(`(${String(work)})(${JSON.stringify(argument)})`) as Promise<T>;
  }

  async open(fragment = ''): Promise<void> {
    await this.driver.go(this.url + fragment);
    await this.sees('.app[data-ready=true]');
  }

  texts(selector: string): Promise<string[]> {
    return this.run(
      (all) => [...document.querySelectorAll(all)].map(({ textContent }) => textContent),
      selector,
    );
  }

  async sees(selector: string, text = ''): Promise<void> {
    await expect
      .poll(() => this.texts(selector), { ...PATIENCE, message: selector })
      .toContainEqual(expect.stringContaining(text));
  }

  /** Waits until the whole of it is on the screen. */
  async shows(selector: string): Promise<void> {
    const isShown = (): Promise<boolean> =>
      this.run((one) => {
        const box = document.querySelector(one)?.getBoundingClientRect();
        return !!box?.height && box.top > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1;
      }, selector);
    await expect.poll(isShown, { ...PATIENCE, message: selector }).toBe(true);
  }

  click(selector: string): Promise<void> {
    return this.driver.click(selector);
  }

  button(name: string): Promise<void> {
    return this.click(`//button[@aria-label="${name}" or .="${name}" or .//strong="${name}"]`);
  }

  press(key: Key): Promise<void> {
    return this.driver.press(key);
  }

  async type(...lines: string[]): Promise<void> {
    await this.run(() => document.querySelector<HTMLElement>('.xterm-helper-textarea')!.focus());
    for (const line of lines) await this.driver.type(`${line}\n`);
  }

  async openView(name: string): Promise<void> {
    const shown = await this.texts('.view-tabs [role=tab]');
    if (!shown.includes(name)) await this.click('.view-tabs .lucide-chevron-down');
    await this.button(name);
  }

  async drop(content: string): Promise<void> {
    await this.run((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'run.json'));
      dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    }, content);
  }

  /** The download with this ending, once it has some content. */
  async downloaded(ending: string): Promise<Buffer> {
    await expect.poll(async () => (await this.driver.download(ending)).length, PATIENCE).toBeGreaterThan(0);
    return this.driver.download(ending);
  }

  async shoot(name: string): Promise<void> {
    await expect.poll(() => this.texts('#stage [data-settled=false]'), PATIENCE).toEqual([]);
    await writeFile(`${this.folder}/screens/${name}.png`, await this.driver.screenshot());
  }
}
