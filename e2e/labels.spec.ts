/** Plays every example, and measures its labels as the browser has laid them out. */
import { expect, type Page, test } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import type { Language } from '../src/ui/kit/text/language';
import { VIEWS } from '../src/ui/views';
import { EXAMPLES } from '../src/ui/views/examples/library';
import type { Example } from '../src/ui/views/examples/library/example';
import { structureText } from '../src/ui/views/examples/library/structure-text';
import { openApp, paste } from './helpers';
import { faultyLabels } from './labels';
import { openTopology } from './topology';
import { chooseExample, openView } from './views';

/** For each mode, the smallest text in pixels, and how far along the player is where it is measured. */
const MODES = {
  workbench: { least: 10, places: [0.5, 1] },
  present: { least: 18, places: [0, 0.25, 0.5, 0.75, 1] },
};

/** An example with several nodes is started from the first screen. */
const JOBS: Record<string, string> = { slotMove: 'slot' };

/** These views have no examples, so a master's crash stands in for one. */
const FAILOVERS = [
  ['sentinel', ['network', 'sentinel', 'backlog', 'inside']],
  ['cluster', ['network', 'gossip', 'slots']],
] as const;

/** Beside a presented lesson a picture has less width. These lessons show the widest ones. */
const LESSONS = ['fsync', 'fork', 'lru', 'expiry', 'event-loop', 'slots', 'split-brain'];

test.use({ storageState: { cookies: [], origins: [] }, reducedMotion: 'reduce' });

/** Moves the player, and waits until the picture has held still for some frames. */
function standAt(page: Page, place: number): Promise<void> {
  return page.evaluate(async (share) => {
    const scrubber = document.querySelector<HTMLInputElement>('.scrubber')!;
    if (!scrubber.disabled) {
      // React overrides the element's own setter, and would see no change.
      Reflect.set(
        HTMLInputElement.prototype,
        'value',
        String(Math.round(Number(scrubber.max) * share)),
        scrubber,
      );
      scrubber.dispatchEvent(new Event('input', { bubbles: true }));
    }
    const stage = document.getElementById('stage')!;
    for (let [still, last] = [0, '']; still < 2; last = stage.innerHTML) {
      await new Promise(requestAnimationFrame);
      const busy = stage.ariaBusy === 'true' || stage.querySelector('.busy, [data-settled=false]');
      still = !busy && stage.querySelector('[data-view]') && stage.innerHTML === last ? still + 1 : 0;
    }
    await document.fonts.ready;
  }, place);
}

async function startExample(page: Page, { id, view, topology }: Example, language: Language): Promise<void> {
  await page.locator('#stage').blur();
  if (topology) {
    await openView(page, VIEWS.inside.title[language]);
    await page.locator(`[data-job=${JOBS[id]}]`).click();
    return page.locator('#stage:focus').waitFor();
  }
  if (id in structureText.en) return chooseExample(page, id, '.header');
  const shown = `#stage:has([data-view="${view}"])`;
  if (!(await page.locator(shown).isVisible())) await openView(page, VIEWS[view].title[language]);
  await chooseExample(page, id, shown);
}

/** Goes through what is on the stage, on the workbench and then presented. */
async function faultsOf(page: Page, name: string): Promise<string[]> {
  const faults = new Set<string>();
  for (const [mode, { least, places }] of Object.entries(MODES)) {
    await page.locator(`.app[data-mode=${mode}]`).waitFor();
    for (const place of places) {
      await standAt(page, place);
      for (const fault of await page.evaluate(faultyLabels, least)) faults.add(`${name}, ${mode}: ${fault}`);
    }
    await page.keyboard.press('F8');
  }
  return [...faults];
}

test('the measure finds small, cut and overlapping labels', async ({ page }) => {
  await page.setContent(`<div id="stage" style="font-size: 20px">
    <p style="width: 30px; overflow: hidden">toolong</p><p>fine</p>
    <svg><text y="20">one</text><text x="9" y="24">two</text><text y="150" transform="scale(0.5)">tiny</text></svg>
  </div>`);
  expect(await page.evaluate(faultyLabels, 18)).toEqual([
    'cut off: “toolong”',
    '“two” over “one”',
    '10.0 px: “tiny”',
  ]);
});

for (const language of ['en', 'zh'] as const) {
  test.describe(language, () => {
    test.use({ locale: language });

    test('no label of any example overlaps another, is cut off or is too small', async ({ page }) => {
      test.slow();
      await openApp(page);
      const faults: string[] = [];
      for (const example of EXAMPLES) {
        await startExample(page, example, language);
        faults.push(...(await faultsOf(page, example.id)));
      }
      expect(faults).toEqual([]);
    });

    test('nor does one of a failover, or beside a presented lesson', async ({ page }) => {
      test.slow();
      const faults: string[] = [];
      for (const [topology, views] of FAILOVERS) {
        await page.goto('about:blank');
        await openTopology(page, topology, ':app rate 5');
        await paste(page, ':crash 6379\n:wait 9s\n');
        await expect(page.locator('.clock-time')).toHaveText('00:10.0');
        for (const view of views) {
          await openView(page, VIEWS[view].title[language]);
          await page.locator(`#stage [data-view=${view}]`).waitFor();
          faults.push(...(await faultsOf(page, `${topology} ${view}`)));
        }
      }
      await page.keyboard.press('F8');
      for (const id of LESSONS) {
        await page.goto('about:blank');
        await page.goto(
          `/#${writeLink({ redscope: 1, lesson: { kind: 'lesson', source: { id }, page: 1 } })}`,
        );
        await expect(page.locator('[data-mode=present] .lesson-count')).toContainText('2');
        await standAt(page, 1);
        const found = await page.evaluate(faultyLabels, MODES.present.least);
        faults.push(...found.map((fault) => `beside the lesson ${id}: ${fault}`));
      }
      expect(faults).toEqual([]);
    });
  });
}
