/** Takes a presented lesson from its first page to its end by PageDown, and measures the screen after each press. */
import { expect, type Page } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import { faultyLabels } from './labels';

/** In pixels. */
const LEAST = { picture: 18, words: 16 };
const MOST_PRESSES = 600;
const PATIENCE_MS = 10_000;

export async function presentLesson(page: Page, id: string, place = {}): Promise<void> {
  await page.goto(`/#${writeLink({ redscope: 1, lesson: { kind: 'lesson', source: { id }, ...place } })}`);
  await page.locator('[data-place]').waitFor({ timeout: 120_000 });
  await page.keyboard.press('F8');
  await page.locator('.app[data-mode=present] [data-place]').waitFor();
}

/** Runs in the page. Waits until no work is under way, and the screen has held still. */
async function rested(): Promise<void> {
  const BUSY = '.lesson [aria-busy=true], #stage[aria-busy=true], .busy, [data-settled=false]';
  const app = document.querySelector('.spare')!;
  for (let [still, last] = [0, '']; still < 2;) {
    await new Promise(requestAnimationFrame);
    const screen = app.innerHTML;
    still = screen === last && app.querySelector('[data-place]') && !app.querySelector(BUSY) ? still + 1 : 0;
    last = screen;
  }
  await document.fonts.ready;
}

interface Reading {
  place: string;
  /** Whether the panel has more below its fold. */
  more: boolean;
  open: boolean;
  /** The closing answer has been read to its end. */
  ended: boolean;
  drawn: boolean;
  faults: string[];
}

/** Runs in the page. Measures the lesson's panel and the caption. */
function readWords(least: number): Reading {
  /** Characters of a command that must fit on a line. */
  const LEAST_COLUMNS = 28;
  const body = document.querySelector<HTMLElement>('.lesson-body')!;
  const caption = document.querySelector<HTMLElement>('.caption-bar')!;
  const faults: string[] = [];
  const sizeOf = (element: Element): number =>
    parseFloat(getComputedStyle(element).fontSize) *
    (element instanceof SVGGraphicsElement ? element.getScreenCTM()!.a : element.currentCSSZoom);
  const frame = body.getBoundingClientRect();
  let more = (body.querySelector('.next-lesson')?.getBoundingClientRect().bottom ?? 0) > frame.bottom;
  for (const root of [body, ...caption.querySelectorAll('p')]) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [element, words] = [node.parentElement!, node.textContent!.trim().slice(0, 40)];
      if (!words || !element.checkVisibility({ visibilityProperty: true })) continue;
      if (sizeOf(element) < least - 0.05) faults.push(`${sizeOf(element).toFixed(1)} px: “${words}”`);
      const range = new Range();
      range.selectNodeContents(node);
      const box = range.getBoundingClientRect();
      const room = root === body ? frame : caption.getBoundingClientRect();
      const below = box.bottom > room.bottom + 2;
      if (root === body) more ||= below;
      if (box.right > room.right + 2 || (root !== body && below)) faults.push(`cut off: “${words}”`);
    }
  }
  for (const line of body.querySelectorAll('.script-lines > span')) {
    const columns = Math.floor(line.getBoundingClientRect().width / (sizeOf(line) * 0.6));
    if (line.checkVisibility() && columns < Math.min(LEAST_COLUMNS, line.textContent.length - 1))
      faults.push(`${columns} characters a line: “${line.textContent.slice(0, 40)}”`);
  }
  if (caption.checkVisibility() && caption.querySelector('p')?.textContent.trim() === '')
    faults.push('an empty caption');
  const open = body.querySelector('[data-card=predict][data-waiting=true]') !== null;
  if (open && more) faults.push('the question does not fit');
  const ended = body.querySelector('.interview-answer') !== null && !more;
  const drawn =
    document.querySelector('#stage [data-view]')?.checkVisibility({ visibilityProperty: true }) ?? false;
  return { place: body.dataset.place!, more, open, ended, drawn, faults };
}

async function read(page: Page): Promise<Reading> {
  await page.evaluate(rested);
  const reading = await page.evaluate(readWords, LEAST.words);
  if (reading.drawn) reading.faults.push(...(await page.evaluate(faultyLabels, LEAST.picture)));
  return reading;
}

/** The faults, each with the place where it was first seen. It stops with the way to the next lesson in sight. */
export async function clickThrough(
  page: Page,
  atRest?: (reading: Reading) => Promise<void>,
): Promise<string[]> {
  const faults = new Map<string, string>();
  let last: Reading | undefined;
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    let reading!: Reading;
    const fresh = (): string[] => reading.faults.filter((fault) => !faults.has(fault));
    // A picture's code or its frames may be on their way, so only a fault that stays is one.
    await expect(async () => {
      reading = await read(page);
      expect(fresh()).toEqual([]);
    })
      .toPass({ timeout: PATIENCE_MS })
      .catch(async () => {
        reading = await read(page);
        for (const fault of fresh()) faults.set(fault, reading.place);
      });
    if (last?.more && last.place !== reading.place) faults.set('words were left below the fold', last.place);
    await atRest?.(reading);
    if (reading.ended) {
      await expect(page.locator('.next-lesson')).toBeInViewport({ ratio: 0.99 });
      return [...faults].map(([fault, place]) => `${place}: ${fault}`);
    }
    last = reading;
    await page.keyboard.press('PageDown');
  }
  throw new Error(`${MOST_PRESSES} presses ended at ${last?.place}`);
}
