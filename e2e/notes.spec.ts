import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import { expectAccessible } from './access';
import { presentLesson } from './clicker';
import { button, drawn, type } from './helpers';

test.use({ reducedMotion: 'reduce' });

const expectPlace = (page: Page, place: string): Promise<void> =>
  expect(page.locator('[data-place]')).toHaveAttribute('data-place', place);

test('the teacher sees the answer that the class does not, except in homework', async ({ page }) => {
  test.slow();
  await presentLesson(page, 'fsync', { page: 1, beat: 2 });
  const [headline, forecast] = [drawn(page, { kind: 'headline' }), drawn(page, { risk: 'power' })];
  await expect(forecast).toHaveText('A power cut would lose 2');
  await expect(forecast).toBeHidden();
  await expect(headline).toBeHidden();
  await expect(page.locator('[data-commands]')).toContainText(':powercut');

  const [notes] = await Promise.all([
    page.waitForEvent('popup'),
    button(page, 'Open the teacher’s window').click(),
  ]);
  await expect(notes.getByLabel('This page')).toContainText('A power cut is another matter.');
  await expect(notes.getByLabel('The answer').locator('[data-verdict=answer] > p')).toHaveText('2');
  await expect(notes.getByLabel('Next', { exact: true })).toContainText('The price of always');
  await expectAccessible(notes);
  await notes.keyboard.press('PageDown');
  await expectPlace(page, '1.3');
  await expect(headline).toBeVisible();

  const timer = (): Promise<string | null> => notes.evaluate(() => sessionStorage.getItem('redscope.timer'));
  const started = await timer();
  await notes.reload();
  await expectPlace(notes, '1.3');
  expect(await timer()).toBe(started);
  await page.reload();
  await button(page, /^Page 5/).click();
  await expectPlace(notes, '4.0');

  await button(page, 'Solution').click();
  await page.locator('button.script').click();
  await button(page, 'Continue').click();
  await button(page, 'Finish').click();
  await expect(notes.getByLabel('The answer')).toContainText('If only the process dies');
  await page.keyboard.press('PageDown');
  await expect(notes.getByLabel('Next', { exact: true })).toContainText('Next lesson');
  await notes.keyboard.press('PageDown');
  await expect(notes.getByLabel('The answer')).toContainText('It is down to');
  await expectPlace(page, '0.0');
  expect(await timer()).not.toBe(started);

  const stored = readFileSync('src/world/homework/fixtures/assignment-1.json', 'utf8');
  await page.goto(`/#${writeLink(JSON.parse(stored))}`);
  await page.getByLabel('Your name or student number').fill('Ada');
  await button(page, 'Begin').click();
  await button(page, /Carts/).click();
  await expect(page.locator('[data-banner=homework]')).toBeVisible();
  await expect(notes.getByRole('status')).toContainText('open as homework');
  await type(page, 'RPUSH jobs a');
  await expect(headline).toBeAttached();
  await expect(headline).toBeHidden();
});

test('a lesson masks the labels that it names, and PageDown reaches what is below the fold', async ({
  page,
}) => {
  const text = `---\ntitle: T\n---\n## P
\`\`\`setup\nRPUSH pets cat cats\n\`\`\`
\`\`\`show\nkey: pets\n\`\`\`
\`\`\`predict\nask: ${'A long question. '.repeat(40)}The end.\nanswer: key pets length\notherwise: No.
mask: {{ask LINDEX pets 0}}\nhide: console\n\`\`\``;
  await page.goto(`/#${writeLink({ redscope: 1, lesson: { kind: 'lesson', source: { text } } })}`);
  await button(page, 'Present').click();
  const label = (words: string) => page.locator('#stage text').getByText(words, { exact: true }).first();
  await expect(label('cats')).toBeVisible();
  await expect(label('cat')).toBeHidden();
  await expect(page.locator('.xterm-rows')).toBeHidden();
  await expect(page.getByLabel('Your answer')).not.toBeInViewport();
  await page.keyboard.press('PageDown');
  await expect(page.getByLabel('Your answer')).toBeInViewport();
  await expectPlace(page, '0.0');
  await page.keyboard.press('PageDown');
  await expect(label('cat')).toBeVisible();
  await expect(page.locator('.xterm-rows')).toBeVisible();
});
