import { readFile } from 'node:fs/promises';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './access';
import { button, ready, type } from './helpers';

async function expectPlace(page: Page, place: string): Promise<void> {
  await expect(page.locator('[data-place]')).toHaveAttribute('data-place', place);
}

async function download(page: Page, label: string): Promise<Buffer> {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  return readFile(await saved.path());
}

test('homework is set, done, handed in and marked', async ({ page: teacher, browser }) => {
  test.slow();
  const stored = JSON.parse(await readFile('src/world/homework/fixtures/assignment-1.json', 'utf8'));
  const own = { title: 'Week 1', lessons: [...stored.lesson.assignment.lessons, { id: 'dicts' }] };
  await teacher.addInitScript(
    (courses) => localStorage.setItem('redscope.courses.1', courses),
    JSON.stringify({ own, received: [] }),
  );
  await teacher.goto('/');
  await ready(teacher);
  await button(teacher, 'Lessons').click();
  await button(teacher, 'Build a course').click();
  await button(teacher, 'Set as homework').click();
  const link = await teacher.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await teacher.keyboard.press('Escape');

  const student = await browser.newPage();
  await student.goto(link);
  await student.getByLabel('Your name or student number').fill('张三');
  await button(student, 'Begin').click();
  await button(student, /Carts/).click();
  await expectPlace(student, '0.0');
  // It has no `show`, so the stage follows its commands.
  await expect(student.locator('#stage [data-diagram]')).toContainText('milk');
  await expect(button(student, 'Just show me')).toHaveCount(0);
  await button(student, /^Page 2/).click();
  await student.getByLabel('Your answer').fill('9');
  await button(student, 'Check').click();
  await expectPlace(student, '0.1');
  await student.reload();
  await button(student, /^Page 1/).click();
  await expect(student.locator('.lesson')).toContainText('Your first answer counts: 9');
  await button(student, 'Show the result').click();
  await button(student, 'Continue').click();
  await button(student, 'Six').click();
  await button(student, 'Next page').click();
  await button(student, 'Hint').click();
  await button(student, 'Give up').click();
  await expect(student.locator('.lesson')).not.toContainText('HSET cart jam');
  await type(student, 'HSET cart oil 7');
  await button(student, 'Finish').click();
  await button(student, /Back to the homework/).click();
  await expect(button(student, /Carts/)).toContainText('3 of 3 answered');
  const buffer = await download(student, 'Save the hand-in');
  await student.close();

  const [chooser] = await Promise.all([
    teacher.waitForEvent('filechooser'),
    button(teacher, 'Choose hand-ins…').click(),
  ]);
  await chooser.setFiles([
    { name: 'cut.json', mimeType: 'application/json', buffer: buffer.subarray(0, 50) },
    { name: 'whole.json', mimeType: 'application/json', buffer },
  ]);
  await expect(teacher.getByRole('row', { name: /张三/ })).toContainText('1 / 8');
  await expect(teacher.getByLabel('Files left out')).toContainText('cut.json');
  await expectAccessible(teacher);
  expect(String(await download(teacher, 'Save as CSV'))).toContain('张三,1,8,0,1,1,0,5,1,0,,whole.json');
  await button(teacher, 'Clear').click();
  const dataTransfer = await teacher.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    const endless = text.replace('HSET cart oil 7', '1000000 EVAL \\"for i = 1, 1e6 do end\\" 0');
    for (const content of [text, endless]) dropped.items.add(new File([content], 'copy.json'));
    return dropped;
  }, String(buffer));
  await teacher.dispatchEvent('.library-body', 'drop', { dataTransfer });
  await expect(teacher.getByText('1 of 2 files done')).toBeVisible({ timeout: 60_000 });
  await button(teacher, 'Stop').click();
  await expect(teacher.getByText('Stopped, with 1 file still to mark.')).toBeVisible();
  await button(teacher, /said: Six/).click();
  await expect(teacher.locator('[data-verdict="wrong"]')).toContainText('Values are not fields');
});
