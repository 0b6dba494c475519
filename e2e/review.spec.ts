import { expect, type Page, test } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import { expectAccessible } from './access';
import { button, ready } from './helpers';
import { shareLink } from './sharing';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** A page that opens with a prediction. */
const linkTo = (id: string, page: number, details?: boolean): string =>
  writeLink({ redscope: 1, lesson: { kind: 'lesson', source: { id }, page }, details });

async function openLibrary(page: Page, section: string): Promise<void> {
  await button(page, 'Lessons').click();
  await button(page, section).click();
}

test('a wrong prediction and a missed interview question come back until they are right', async ({
  page,
}) => {
  const card = page.locator('.round .lesson-card');
  const missed = button(page, /^Practise what you missed/);
  await page.goto(`/#${linkTo('rehash-fork', 0)}`);
  await page.locator('[data-guess="2"]').click();
  await expect(page.locator('[data-verdict="wrong"]')).toBeVisible();

  await openLibrary(page, 'Review');
  await expect(missed).toContainText('1 question comes back');
  await missed.click();
  await card.locator('[data-guess]').first().waitFor();
  await expect(card).toContainText('We have slowed saving down');
  await expect(card).toContainText('SET key:8 v');
  await card.locator('[data-guess="1"]').click();
  await expect(card.locator('[data-verdict="right"]')).toBeVisible();
  await expectAccessible(page);
  await page.locator('.round-foot button').click();
  await expect(card).toContainText('1 right, 0 to practise');
  await button(page, 'Done').click();
  await expect(missed).toContainText('Nothing yet');

  await button(page, /^Mock interview/).click();
  const question = await card.locator('.interview-question').innerText();
  await card.getByRole('button').click();
  await button(page, 'Missed it').click();
  for (let turn = 1; turn <= 10; turn++) {
    await expect(page.locator('.round .shelf-head')).toContainText(`${turn} of 10`);
    await page.locator('.round-foot button').click();
  }
  await expect(card.locator('li')).toContainText(question);
  await button(page, 'See the experiment').click();
  await expect(page.locator('.library')).toHaveCount(0);
  await page.reload();
  await openLibrary(page, 'Review');
  await expect(missed).toContainText('1 question comes back');
});

test('a link brings neither the sender’s guess nor their Details to stay', async ({ page, browser }) => {
  const details = (on: Page) => on.getByRole('switch', { name: 'Details' });
  await page.goto(`/#${linkTo('dicts', 2, true)}`);
  await page.locator('[data-guess]').first().click();
  await page.locator('[data-verdict]').first().waitFor();
  const link = await shareLink(page);

  const visitor = await browser.newPage({ locale: 'en-US' });
  await visitor.goto('/');
  await visitor.locator('.app[data-ready=true]').waitFor();
  await openLibrary(visitor, 'Learn');
  await visitor.goto(link);
  await visitor.locator('[data-guess]').first().waitFor();
  await expect(visitor.locator('.lesson-pages [data-done=true]')).toHaveCount(0);
  await expect(details(visitor)).toBeChecked();
  await button(visitor, 'Leave the lesson').click();
  await expect(details(visitor)).not.toBeChecked();
  await visitor.close();
});

test('a course outlasts a reload on a closing page', async ({ page }) => {
  const course = { title: 'Mine', lessons: [{ text: '---\ntitle: First\n---\n\nHello.' }, { id: 'scan' }] };
  await page.addInitScript(
    (courses) => localStorage.setItem('redscope.courses.1', courses),
    JSON.stringify({ own: course, received: [] }),
  );
  await page.goto('/');
  await ready(page);
  await openLibrary(page, 'Build a course');
  await page.locator('.course-foot').getByRole('button', { name: 'Start' }).click();
  await button(page, 'Finish').click();
  await page.locator('.next-lesson').waitFor();
  await expect(page.locator('.next-lesson')).toContainText('SCAN');
  await page.reload();
  await page.locator('.next-lesson').waitFor();
  await expect(page.locator('.next-lesson')).toContainText('SCAN');
});

test('a claim’s link asks again, and Escape leaves only the editor', async ({ page }) => {
  const claim = page.locator('[data-claim="ziplist"]');
  await page.addInitScript(
    (notes) => localStorage.setItem('redscope.claims.1', notes),
    JSON.stringify({ redscopeClaims: 1, claims: [{ id: 'ziplist', guess: 'true', seen: true }] }),
  );
  await page.goto('/#claim=ziplist');
  await claim.waitFor();
  await expect(claim.locator('[aria-pressed=false]')).toHaveCount(4);
  await expect(claim.locator('.claim-ruling')).toHaveCount(0);

  await button(page, 'Write a lesson').click();
  await page.locator('.starters button').last().click();
  const editor = page.getByRole('textbox', { name: 'The lesson’s text' });
  await editor.press('Escape');
  await expect(editor).not.toBeFocused();
  await button(page, 'Learn').click();
  await expect(page.locator('[data-lesson="intsets"]')).toBeVisible();
});

test('an embedded lesson on a phone has room for its text, with the console in sight', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 560 });
  await page.goto(`/?embed#${linkTo('dicts', 2)}`);
  await page.locator('[data-guess]').first().waitFor();
  expect((await page.locator('.lesson-body').boundingBox())!.height).toBeGreaterThan(240);
  await expect(page.locator('.spare-console')).toBeInViewport({ ratio: 0.99 });
});
