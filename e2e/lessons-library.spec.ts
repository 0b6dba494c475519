import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page, test } from '@playwright/test';
import { button, keyNames, openApp, type } from './helpers';

const tile = (page: Page, id: string): Locator => page.locator(`[data-lesson="${id}"]`);
const status = (page: Page): Locator => page.locator('.editor-bar [role=status]');

async function openLibrary(page: Page, section = 'Learn'): Promise<void> {
  await button(page, 'Lessons').click();
  await button(page, section).click();
}

async function choose(page: Page, name: string, text: string): Promise<void> {
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.locator('.library input[type=file]').setInputFiles(file);
}

async function download(page: Page, label: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  return readFile(await file.path(), 'utf8');
}

async function write(page: Page, text: string): Promise<void> {
  await page.getByRole('textbox', { name: 'The lesson’s text' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await expect(status(page)).toContainText('problem');
}

const titled = (title: string): string => `---\ntitle: ${title}\n---\n\nHello.\n`;

async function startDraft(page: Page, title: string): Promise<void> {
  await openLibrary(page, 'Write a lesson');
  await page.locator('.starters button').last().click();
  await write(page, titled(title));
  await expect(page.locator('.editor-preview')).toContainText('Hello.');
}

test.beforeEach(({ page }) => openApp(page));

test('one search finds lessons, terms and commands in both languages', async ({ page }) => {
  await openLibrary(page);
  const search = page.getByRole('searchbox', { name: /^Search lessons/ });
  for (const word of ['slave', 'replica', '从节点']) {
    await search.fill(word);
    await expect(page.locator('[data-name="REPLICAOF"] dd')).toContainText('Start copying another server');
  }
  await search.fill('qqq');
  await expect(page.locator('.library')).toContainText('Nothing matches “qqq”');
  await search.fill('跳表');
  await expect(page.locator('[data-results="terms"] [data-name="skiplist"]')).toBeVisible();
  await tile(page, 'skiplists').click();
  await expect(page.locator('.lesson')).toContainText('Express lanes');
});

test('the review page asks, answers, and leads to the experiment', async ({ page }) => {
  await openLibrary(page, 'Review');
  const card = page.locator('[data-review="scan"]');
  await expect(card).toContainText('What does SCAN guarantee');
  await expect(card).not.toContainText('at least once');
  await card.getByRole('button').click();
  await expect(card).toContainText('at least once');
  await button(page, 'See the experiment').click();
  await expect(page.locator('.lesson h2')).toHaveText('SCAN during a resize');
  await expect(page.locator('.lesson h3')).toHaveText('The table grows under us');
  await expect(page.locator('.lesson-pages [data-done=true]')).toHaveCount(0);
});

test('the library has one place to start, and a way to each unit', async ({ page }) => {
  await openLibrary(page);
  await expect(page.getByText('Start here')).toHaveCount(1);
  await page.getByRole('navigation', { name: 'Units' }).getByRole('button').last().click();
  const first = page.locator('[data-unit]').last().getByRole('button').first();
  await expect(first).toBeFocused();
  await expect(first).toBeInViewport({ ratio: 1 });

  await button(page, 'Build a course').click();
  await button(page, 'Add all of “Types and data structures”').click();
  await page.locator('.offer .rows button').last().click();
  await expect(page.locator('.course-foot')).toContainText('13 lessons');
  await expect(button(page, 'Share as a link or file')).toBeInViewport({ ratio: 1 });
});

test('a course follows an edited draft', async ({ page }) => {
  await startDraft(page, 'Before');
  await button(page, 'Build a course').click();
  await button(page, 'Add “Before”').click();
  await button(page, 'Write a lesson').click();
  await write(page, titled('After'));
  await page.reload();
  await openLibrary(page, 'Build a course');
  await expect(page.locator('.course .row-title')).toHaveText(['After (yours)']);
});

test('a course cannot be shared while a draft in it has problems', async ({ page }) => {
  await startDraft(page, 'Mine');
  await write(page, `${titled('Mine')}\n![cat](cat.png)\n`);
  await button(page, 'Build a course').click();
  await button(page, 'Add “Mine”').click();
  await expect(page.locator('.course-foot')).toContainText('A draft has problems');
  await expect(button(page, 'Share as a link or file')).toBeDisabled();
  await button(page, 'Fix “Mine”').click();
  await write(page, titled('Mine'));
  await button(page, 'Build a course').click();
  await expect(button(page, 'Share as a link or file')).toBeEnabled();
});

test('a ready course has a plan, and a copy of it displaces no work', async ({ page }) => {
  await openLibrary(page, 'Build a course');
  await page.getByLabel('The course’s title').fill('Mine');
  await button(page, 'Add “Intsets”').click();
  await button(page, 'Learn').click();
  await button(page, /^Redis in five classes/).click();
  await expect(page.locator('.class-head p')).toHaveText(Array(5).fill(/for questions = 90 min$/));
  await button(page, 'Edit a copy').click();
  await button(page, 'Remove “Intsets”').click();
  await expect(page.locator('.course .class-head').first()).toContainText('72 min of lessons + 18');
  await button(page, 'Learn').click();
  await expect(page.locator('[data-shelf="course"] h3')).toHaveText(['Mine', 'Redis in five classes']);
});

test('two tabs that edit one draft lose neither text', async ({ page, context }) => {
  await startDraft(page, 'Shared');
  const other = await context.newPage();
  await openApp(other);
  await openLibrary(other, 'Write a lesson');
  await button(other, 'Shared').click();
  await write(page, titled('Left'));
  await write(other, titled('Right'));
  await button(other, 'Write a lesson').click();
  await expect(other.locator('.row-title')).toHaveText(['Right', 'Left']);
});

test('an import merges with the progress here, and reaches another tab', async ({ page, context }) => {
  const other = await context.newPage();
  await openApp(other);
  await openLibrary(other);
  await tile(other, 'dicts').click();
  await button(other, /^Page 4:/).click();
  await expect(other.locator('.plot')).toBeVisible();
  await openLibrary(other);

  await openLibrary(page);
  await expect(tile(page, 'dicts')).toContainText('1 of 5 pages');
  await choose(page, 'progress.json', '{"redscopeProgress":3}');
  await expect(page.locator('.transfer')).toContainText('newer version');
  const fixture = await readFile('src/ui/features/lessons/kept/fixtures/version-1.json', 'utf8');
  await choose(page, 'progress.json', `\ufeff${fixture.replaceAll('\n', '\r\n')}`);
  await expect(tile(other, 'intsets')).toContainText('Finished');
  expect(JSON.parse(await download(other, 'Export progress')).lessons).toEqual([
    { id: 'dicts', pages: 5, done: [0, 1, 3], finished: false },
    { id: 'intsets', pages: 4, done: [0, 1, 2, 3], finished: true },
  ]);
});

test('a course reaches a student by link, in its own order', async ({ page, browser }) => {
  await openLibrary(page, 'Build a course');
  await page.getByLabel('The course’s title').fill('Week <b>3</b>');
  await button(page, 'Add “Intsets”').click();
  await button(page, 'Add “Quicklists”').click();
  await button(page, 'Move “Quicklists” up').click();
  await expect(page.locator('.course-foot')).toContainText('2 lessons · 13 min');
  await button(page, 'Share as a link or file').click();
  const link = await page.locator('.dialog input[readonly]').first().inputValue();

  const student = await browser.newPage({ locale: 'en-US' });
  await student.goto(link);
  const course = student.locator('[data-shelf="course"]');
  await expect(course.getByRole('heading')).toHaveText('Week <b>3</b>');
  await expect(course.locator('strong')).toHaveText(['Quicklists', 'Intsets']);
  await student.close();
});

test('a run becomes a draft, whose errors are shown by line', async ({ page }) => {
  await type(page, 'SADD ids 1 2 3');
  await expect(keyNames(page)).toHaveText(['ids']);
  await openLibrary(page, 'Write a lesson');
  await button(page, /^From the present run/).click();
  await expect(page.locator('.editor-preview')).toContainText('SADD ids 1 2 3');

  const text =
    '---\ntitle: Mine\n---\n\n```run\nSADD ids 1 2\n```\n\n<b>It</b> has {{key ids length = 3}}.\n';
  await write(page, text);
  await expect(status(page)).toHaveText('1 problem');
  await expect(page.locator('.problems')).toContainText('Line 9');
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('It');
  await expect(button(page, 'Try it')).toBeDisabled();
  const fixed = text.replace('= 3', '= 2');
  await write(page, fixed);
  await expect(status(page)).toHaveText('No problems');
  await expect(page.locator('.editor-preview')).toContainText('<b>It</b> has 2.');
  expect(await download(page, 'Save as a file')).toBe(fixed);

  await page.reload();
  await openLibrary(page, 'Write a lesson');
  await button(page, 'Mine').click();
  await button(page, 'Try it').click();
  await button(page, /^SADD ids 1 2/).click();
  await expect(page.locator('.lesson')).toContainText('<b>It</b> has 2.');
});

test('a faulty file names its line, and a slow one can be stopped', async ({ page }) => {
  await type(page, 'SET mine 1');
  await openLibrary(page, 'Write a lesson');
  await choose(page, 'a.md', '\ufeff---\r\ntitle: A\r\n---\r\n\r\n![cat](cat.png)\r\n');
  await expect(page.locator('.lesson .problems')).toContainText('Line 5');

  await openLibrary(page, 'Write a lesson');
  await choose(page, 'b.md', '---\ntitle: B\n---\n\n```run\nDEBUG POPULATE 50000\n90000 KEYS none*\n```\n');
  await page.locator('.lesson').getByRole('button', { name: 'Stop' }).click();
  await expect(page.locator('.lesson')).toContainText('stopped before it had opened');
  await button(page, 'Leave the lesson').click();
  await expect(keyNames(page)).toHaveText(['mine']);
});
