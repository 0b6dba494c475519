/** How the screen is shared out, as a new visitor finds it. */
import { expect, type Page, test } from '@playwright/test';
import { VIEWS } from '../src/ui/views';
import { button, openApp, type } from './helpers';
import { expectRehashStep, LESSON, REHASH } from './sharing';
import { chooseTopology } from './topology';
import { chooseExample, openView } from './views';

test.use({ storageState: { cookies: [], origins: [] }, reducedMotion: 'reduce' });

/** Of the screen, in per cent. The console must keep room for a command, its reply and the next prompt. */
async function expectShare(page: Page, least: number): Promise<void> {
  const share = (): Promise<number> =>
    page
      .locator('#stage')
      .evaluate(
        ({ clientWidth, clientHeight }) => (100 * clientWidth * clientHeight) / (innerWidth * innerHeight),
      );
  await expect.poll(share).toBeGreaterThanOrEqual(least);
  await expect(page.locator('.xterm-rows > div').nth(2)).toBeInViewport({ ratio: 0.95 });
  await expect(page.locator('.clock-time')).toBeInViewport({ ratio: 1 });
}

test('the stage has half of the workbench and 60% of a talk, in every topology', async ({ page }) => {
  await openApp(page);
  await expectShare(page, 50);
  for (const topology of [null, 'Replicas', 'Sentinel', 'Cluster'] as const) {
    if (topology) await chooseTopology(page, topology);
    await type(page, 'SET b 1');
    await expectShare(page, 50);
    await button(page, 'Present').click();
    await expectShare(page, 60);
    await button(page, 'Stop presenting').click();
  }
});

test('beside a question the stage has 48% of the workbench, and 55% of a talk', async ({ page }) => {
  await page.goto(`/#${LESSON}`);
  await expect(button(page, 'Still two')).toBeInViewport({ ratio: 1 });
  await expectShare(page, 48);
  await button(page, 'Present').click();
  await expect(button(page, 'Still two')).toBeInViewport({ ratio: 1 });
  await expectShare(page, 55);
  await expect(page.locator('.chapters')).toBeInViewport({ ratio: 0.99 });
});

test('the list of steps opens on request, with Details, and on a wide screen', async ({ page }) => {
  const list = page.locator('.step-list');
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await expect(list).toHaveCount(0);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect(list).toBeVisible();
  await button(page, 'All steps').click();
  await expect(list).toHaveCount(0);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('switch', { name: 'Details' }).click();
  await expect(list).toBeVisible();
  await page.getByRole('switch', { name: 'Details' }).click();
  await expect(list).toHaveCount(0);
  await button(page, 'All steps').click();
  await page.reload();
  await expect(list).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  async function expectTogether(page: Page): Promise<void> {
    for (const part of [page.locator('#stage'), page.locator('.caption-bar'), button(page, 'Step')])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator('#stage').boundingBox())!.height).toBeGreaterThan(280);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }

  test('the picture, its caption and Step are together in every view', async ({ page }) => {
    test.slow();
    await openApp(page);
    await chooseExample(page, 'skiplist', '.header');
    await expectTogether(page);
    await page.locator('.suggestion').first().tap();
    await expectTogether(page);
    const views = {
      single: Object.entries(VIEWS).flatMap(([name, { whole }]) =>
        whole ? [] : (name as keyof typeof VIEWS),
      ),
      sentinel: ['network', 'sentinel', 'backlog'],
      cluster: ['slots', 'gossip'],
    } as const;
    for (const [topology, names] of Object.entries(views)) {
      if (topology !== 'single') {
        await page.locator('.topology-menu').selectOption(topology);
        await expect(page.locator('.topology-menu')).toHaveValue(topology);
      }
      for (const name of names) {
        await openView(page, VIEWS[name].title.en);
        await expect(page.locator(`#stage [data-view=${name}]`)).toBeVisible();
        await expectTogether(page);
      }
    }
    await button(page, 'Labs').tap();
    await page.locator('[data-lab=breakdown]').tap();
    await expect(page.locator('#stage [data-view=lab]')).toBeVisible();
    await expectTogether(page);
  });

  test('a shared step and a lesson open on their picture', async ({ page }) => {
    await page.goto(`/#${REHASH}`);
    await expectRehashStep(page);
    await expectTogether(page);
    await page.goto(`/#${LESSON}`);
    await expect(page.locator('.lesson')).toBeInViewport({ ratio: 0.99 });
    await expectTogether(page);
    await button(page, 'Still two').tap();
    await button(page, 'Next page').tap();
    await expect(page.locator('.lesson-count')).toHaveText(/^4 of/);
    await expectTogether(page);
  });

  test('the header’s controls are named, and 44 pixels each way', async ({ page }) => {
    await openApp(page);
    const controls = await page.locator('.header :is(button, select):visible').all();
    expect(controls.length).toBeGreaterThan(9);
    for (const control of controls) {
      const { width, height } = (await control.boundingBox())!;
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      expect(await control.innerText()).not.toBe('');
    }
  });
});
