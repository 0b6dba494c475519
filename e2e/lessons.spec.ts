import { expect, type Locator, type Page, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, drawn, keyNames, openApp, type } from './helpers';

const panel = (page: Page): Locator => page.locator('.lesson');
const verdict = (page: Page, kind: string): Locator => page.locator(`[data-verdict="${kind}"]`).last();

/** A place is a page and a beat, both from 0. */
async function expectPlace(page: Page, place: string): Promise<void> {
  await expect(page.locator('[data-place]')).toHaveAttribute('data-place', place);
}

async function startLesson(page: Page, id: string, number = 1): Promise<void> {
  await button(page, 'Lessons').click();
  await page.locator(`[data-lesson="${id}"]`).click();
  await expectPlace(page, '0.0');
  if (number > 1) await button(page, new RegExp(`^Page ${number}:`)).click();
  await expectPlace(page, `${number - 1}.0`);
}

async function answer(page: Page, number: string): Promise<void> {
  await page.getByLabel('Your answer').fill(number);
  await page.keyboard.press('Enter');
}

test.beforeEach(({ page }) => openApp(page));

test('a student finishes a lesson, and comes back to their own run', async ({ page }) => {
  await type(page, 'SET mine 1');
  await expect(keyNames(page)).toHaveText(['mine']);
  await startLesson(page, 'intsets');
  await expect(panel(page)).not.toContainText('sorted into an array');
  await button(page, /^SADD ids 300/).click();
  await expect(panel(page)).toContainText('which makes 22 in all');
  await panel(page).locator('[data-guess="1000"]').press('Enter');
  await expect(verdict(page, 'right')).toContainText('Each probe rules out half');
  await button(page, 'Next page').press('Enter');
  await expect(page.getByRole('group', { name: 'Predict' })).toBeFocused();

  await answer(page, '32');
  await expect(verdict(page, 'wrong')).toContainText('Add the header');
  await expect(verdict(page, 'answer')).toContainText('40');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'intset.widen');
  await button(page, 'Continue').click();
  await button(page, 'Still 4 bytes').click();
  await button(page, 'Next page').click();
  await button(page, /^SADD ids seven/).click();
  await button(page, 'Next page').click();
  await button(page, 'Solution').click();
  await button(page, /^SADD tiny/).click();
  await button(page, 'Continue').click();
  await expect(panel(page)).toContainText('grows and never shrinks');
  await button(page, 'Finish').click();

  await expect(panel(page)).toContainText('Lesson complete');
  await expect(panel(page)).not.toContainText('searched by halving');
  await page.keyboard.press('End');
  await page.keyboard.press('PageDown');
  await expect(panel(page)).toContainText('searched by halving');
  await button(page, /Next lesson.*Quicklists/).click();
  await expect(panel(page)).toContainText('Between two bad ideas');
  await button(page, 'Leave the lesson').click();
  await expect(keyNames(page)).toHaveText(['mine']);
  await button(page, 'Lessons').click();
  await expect(page.locator('[data-lesson="intsets"]')).toContainText('Finished');
});

test('a challenge says what is missing, and is met by any route', async ({ page }) => {
  await startLesson(page, 'intsets', 4);
  const missing = page.locator('.goals li');
  await expect(missing).toHaveCount(2);
  await type(page, 'SADD tiny 1 2 3');
  await expect(missing).toHaveText(['tiny is not an intset of eight-byte members yet.']);
  await button(page, 'Hint').click();
  await expect(panel(page)).toContainText('two billion');
  await button(page, 'Start over').click();
  await expect(missing).toHaveCount(2);
  await type(page, 'SADD tiny 3 2 1 -9000000000');
  await expect(missing).toHaveText(['tiny should hold 1, 2 and 3, and nothing else.']);
  await type(page, 'SREM tiny -9000000000');
  await expect(verdict(page, 'right')).toContainText('Solved');
  await button(page, 'Continue').click();
  await expectPlace(page, '3.2');
  await expect(page.locator('.steps-title')).toHaveText('SREM tiny -9000000000');
  await expect(button(page, 'Return to the lesson')).toBeHidden();
});

test('a prediction is answered in the diagram, by pointer or by keyboard', async ({ page }) => {
  await startLesson(page, 'dicts', 2);
  await answer(page, '1');
  await button(page, 'Continue').click();
  await expect(page.locator('#stage [data-pick]')).toHaveCount(4);
  await drawn(page, { kind: 'entry', key: 'rice' }).click();
  await expect(verdict(page, 'wrong')).toContainText('nothing to do with what you asked for');
  await expect(page.locator('#stage [data-pick]')).toHaveCount(0);
  await button(page, 'Continue').click();
  await drawn(page, { kind: 'bucket', table: 1, pick: 5 }).press('Enter');
  await expect(verdict(page, 'right')).toContainText('One more bit counts now');
  await expect(drawn(page, { kind: 'entry', key: 'eggs', table: 1, bucket: 5 })).toBeVisible();
});

test('what can be clicked goes by its name in the diagram, in either language', async ({ page }) => {
  await startLesson(page, 'skiplists');
  await expect(panel(page).locator('[data-guess="header"]')).toHaveText('head');
  await button(page, 'Leave the lesson').press('Enter');
  await expect(page.locator('.xterm-helper-textarea')).toBeFocused();
  await startLesson(page, 'strings', 4);
  await panel(page).locator('[data-guess="raw"]').click();
  await button(page, 'Continue').click();
  await button(page, '中文').click();
  await expect(page.locator('.targets button')).toHaveText(['len', 'alloc', 'flags', '内容', '结尾', '空闲']);
  await page.locator('#stage').getByRole('button', { name: '结尾', exact: true }).click();
  await expect(verdict(page, 'wrong')).toContainText('你的回答： 结尾');
});

test('what is not a number is not counted as a wrong one', async ({ page }) => {
  await startLesson(page, 'intsets', 2);
  await answer(page, '40 bytes');
  await expect(panel(page).getByRole('alert')).toContainText('only a number');
  await answer(page, '４０');
  await expect(verdict(page, 'right')).toContainText('40');
});

test('the place outlasts wandering off, a change of language and a reload', async ({ page }) => {
  await startLesson(page, 'intsets', 2);
  await answer(page, '32');
  await expectPlace(page, '1.1');
  await type(page, 'DEL ids');
  await button(page, 'Return to the lesson').click();
  await expect(drawn(page, { kind: 'field', text: 2024 })).toBeVisible();
  await expect(button(page, 'Return to the lesson')).toBeHidden();
  await button(page, '中文').click();
  await expect(verdict(page, 'wrong').locator('.prose')).toContainText(/\p{Script=Han}/u);
  await page.reload();
  await expectPlace(page, '1.1');
  await expect(verdict(page, 'wrong')).toContainText('你的回答： 32');
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'intset.widen');
  await expect(page.locator('.lesson-wandered')).toBeHidden();
});

test('a clicker runs, reveals and turns the page', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await startLesson(page, 'types');
  await button(page, 'Present').click();
  await expect(panel(page)).not.toContainText('plain cache');
  for (const place of ['0.1', '0.2', '1.0']) {
    await page.keyboard.press('PageDown');
    await expectPlace(page, place);
    await expect(panel(page)).not.toContainText('SET views');
  }
  await expect(async () => {
    await page.keyboard.press('PageUp');
    expect(await page.locator('[data-place]').getAttribute('data-place')).toBe('0.2');
  }).toPass({ intervals: [300] });
  await expect(verdict(page, 'answer')).toContainText('42');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the library, a lesson and the editor are accessible in the ${colorScheme} theme`, async ({
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await startLesson(page, 'dicts', 2);
    await answer(page, '5');
    await button(page, 'Continue').click();
    await expectPlace(page, '1.2');
    await expectAccessible(page);
    for (const [number, sign] of [
      [4, '.plot'],
      [5, '.goals'],
    ] as const) {
      await button(page, new RegExp(`^Page ${number}:`)).click();
      await expect(page.locator(sign)).toBeVisible();
      await expectAccessible(page);
    }
    await button(page, 'Edit a copy').click();
    await expect(page.locator('.editor-bar')).toContainText('No problems');
    await expectAccessible(page);
    for (const section of ['Learn', 'Review', 'Build a course', 'Write a lesson']) {
      await button(page, section).click();
      await expectAccessible(page);
    }
    await page.getByRole('searchbox', { name: /^Search lessons/ }).fill('hash');
    await expectAccessible(page);
  });
}
