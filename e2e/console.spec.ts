import { expect, type Locator, type Page, test } from '@playwright/test';
import { button, finished, keyNames, openApp, paste, ready, type } from './helpers';

const PROMPT = '127.0.0.1:6379>';

const input = (page: Page): Locator => page.locator('.xterm-helper-textarea');
const row = (page: Page, text: string): Locator => page.locator('.xterm-rows > div', { hasText: text });

/** The rows on the screen, with the prompt shortened to `>`. */
async function screen(page: Page): Promise<string[]> {
  const rows = await page.locator('.xterm-rows > div').allTextContents();
  return rows.map((text) => text.replaceAll('\u00a0', ' ').replace(PROMPT, '>').trimEnd()).filter(Boolean);
}

async function endsWith(page: Page, ...rows: unknown[]): Promise<void> {
  await expect.poll(async () => (await screen(page)).slice(-rows.length)).toEqual(rows);
}

async function keys(page: Page, ...pressed: string[]): Promise<void> {
  for (const key of pressed) await page.keyboard.press(key);
}

async function pasteWithKeys(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await keys(page, 'ControlOrMeta+v');
}

// Tall enough for the console to show a dozen rows.
test.use({ permissions: ['clipboard-read', 'clipboard-write'], viewport: { width: 1440, height: 1400 } });

test.beforeEach(async ({ page }) => {
  await openApp(page);
  await expect(input(page)).toBeFocused();
});

test('edits a line with the keys of redis-cli, and recalls it after a reload', async ({ page }) => {
  await page.keyboard.type('ET pet cat junk');
  await keys(
    page,
    'Control+w',
    'Backspace',
    'Control+a',
    'S',
    'Control+ArrowRight',
    'Control+ArrowRight',
    's',
    'Enter',
  );
  await endsWith(page, '> SET pets cat', 'OK', '>');
  await expect(page.getByRole('log')).toHaveText('OK');

  await page.keyboard.type('never mind');
  await keys(page, 'Control+c');
  await type(page, 'GET pets');
  await endsWith(page, 'OK', '> GET pets', '"cat"', '>');

  await page.reload();
  await ready(page);
  await endsWith(page, '> GET pets', '"cat"', '>');
  await keys(page, 'ArrowUp');
  await endsWith(page, '> GET pets');
  await keys(page, 'Control+r');
  await page.keyboard.type('set pe');
  await endsWith(page, '(search history ‘set pe’) SET pets cat');
  await keys(page, 'Enter', 'Control+l');
  await type(page, 'CLEAR', 'PING');
  await expect.poll(() => screen(page)).toEqual(['> PING', 'PONG', '>']);
});

test('hints at arguments, and completes commands and keys', async ({ page }) => {
  await type(page, 'MSET user:1 a user:2 b');
  await page.keyboard.type('STRL');
  await keys(page, 'Tab');
  await endsWith(page, '> STRLEN key');
  await keys(page, 'u', 'Tab');
  await endsWith(page, '> STRLEN user:', 'user:1  user:2');
  await keys(page, 'Tab', 'Tab', 'Enter');
  await endsWith(page, '> STRLEN user:2', '(integer) 1', '>');
});

test('takes Chinese from an IME, and edits it by the character', async ({ page }) => {
  const ime = await page.context().newCDPSession(page);
  await page.keyboard.type('SET name ');
  await ime.send('Input.imeSetComposition', { text: 'zhang san', selectionStart: 9, selectionEnd: 9 });
  await expect(page.locator('.composition-view')).toContainText('zhang san');
  await ime.send('Input.insertText', { text: '张三丰' });
  await expect(row(page, '张三丰')).toBeVisible();
  await keys(page, 'ArrowLeft', 'Backspace', 'Enter');
  await type(page, 'GET name');
  await endsWith(page, '> SET name 张丰', 'OK', '> GET name', '"张丰"', '>');
});

test('a line that wraps is edited in place', async ({ page }) => {
  await page.keyboard.insertText(`ECHO ${'汉字'.repeat(60)}`);
  await expect
    .poll(async () => (await screen(page)).filter((text) => text.includes('汉')).length)
    .toBeGreaterThan(1);
  await keys(page, 'Home', 'Control+ArrowRight', 'Control+k');
  await page.keyboard.type(' hi');
  await expect.poll(async () => (await screen(page)).slice(1)).toEqual(['> ECHO hi']);
});

test('runs a pasted transcript, and only inserts a single line', async ({ page }) => {
  await pasteWithKeys(page, `${PROMPT} SADD pets cat\r\n(integer) 1\r\nredis> SCARD pets\r\n(integer) 9\r\n`);
  await endsWith(page, '(integer) 1', '>');
  expect((await screen(page)).filter((text) => !text.startsWith('│'))).toEqual(
    expect.arrayContaining(['> SADD pets cat', '> SCARD pets']),
  );
  await expect(row(page, '(integer) 9')).toHaveCount(0);

  await page.keyboard.type('ECHO ');
  await pasteWithKeys(page, 'one');
  await endsWith(page, '> ECHO one');
  await pasteWithKeys(page, '\nECHO two');
  await endsWith(page, '> ECHO one', '"one"', '> ECHO two', '"two"', '>');
});

test('escapes and markup are shown as text', async ({ page }) => {
  await page.keyboard.type('ECHO ');
  await pasteWithKeys(page, '\x1b[2J\x03<b>hi</b>');
  await endsWith(page, '> ECHO \\x1b[2J\\x03<b>hi</b>');
  await keys(page, 'Enter');
  await endsWith(page, '"\\x1b[2J\\x03<b>hi</b>"', '>');
});

test('Ctrl+C copies a selection, and leaves the line alone', async ({ page }) => {
  await type(page, 'PING');
  await page.keyboard.type('ECHO draft');
  const reply = await row(page, 'PONG').boundingBox();
  await page.mouse.dblclick(reply!.x + 10, reply!.y + 8);
  await keys(page, 'ControlOrMeta+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('PONG');
  await endsWith(page, '> ECHO draft');
  await keys(page, 'Control+c');
  await endsWith(page, 'PONG', '>');
});

test('keeps what is typed during long work, which Ctrl+C stops', async ({ page }) => {
  await type(page, 'DEBUG POPULATE 5000000');
  await page.keyboard.type('ECHO after');
  await endsWith(page, expect.stringContaining('Ctrl+C stops it'), expect.stringContaining('> ECHO after'));
  await keys(page, 'Control+c');
  await expect(row(page, 'Ctrl+C stops it')).toHaveCount(0);
  await keys(page, 'Enter');
  await endsWith(page, '> ECHO after', '"after"', '>');
});

test('each client has its own transcript, draft and database', async ({ page }) => {
  await type(page, 'PING');
  await page.keyboard.type('ECHO draft');
  await button(page, 'Connect another client').click();
  await page.keyboard.type('SELECT 2\n');
  await expect.poll(() => screen(page)).toEqual(['> SELECT 2', 'OK', '127.0.0.1:6379[2]>']);

  await button(page, 'client 1').click();
  await expect.poll(() => screen(page)).toEqual(['> PING', 'PONG', '> ECHO draft']);
  await button(page, 'Close client 1').click();
  await expect(button(page, 'client 1')).toHaveCount(0);
  await endsWith(page, '127.0.0.1:6379[2]>');
});

test('Escape and Shift+Tab leave the console', async ({ page }) => {
  for (const key of ['Escape', 'Shift+Tab']) {
    await input(page).focus();
    await keys(page, key);
    await expect(page.locator('#stage')).toBeFocused();
  }
});

test('marks conversions and rehashes, in the language in use', async ({ page }) => {
  await type(page, 'SADD s 1', 'SADD s pear', 'MSET a 1 b 2 c 3 d 4');
  await expect(row(page, '⇄  “s” converted: intset -> hashtable')).toBeVisible();
  await expect(row(page, '◇  keyspace rehash starts: 4 -> 8 buckets')).toBeVisible();

  // The console is drawn afresh, as it is for a new size. That must not move the focus to another button.
  await keys(page, 'Shift+ArrowUp', 'ArrowUp', 'ArrowRight');
  await expect(page.getByRole('toolbar', { name: 'SADD s pear' }).getByText('Rewind to here')).toBeFocused();
  await page.getByRole('button', { name: '中文' }).dispatchEvent('click');
  await expect(row(page, '⇄  “s”编码转换：intset -> hashtable')).toBeVisible();
  await expect(page.getByRole('toolbar', { name: 'SADD s pear' }).getByRole('button').last()).toBeFocused();
});

test('an earlier command is stepped again by pointer, and rewound to by keyboard', async ({ page }) => {
  await type(page, 'SET a 1', 'SET b 2', 'SET c 3');
  await finished(page, 'SET c 3');
  const first = await row(page, 'SET a 1').boundingBox();
  await page.mouse.move(first!.x + 100, first!.y + 8);
  await page.getByRole('toolbar', { name: 'SET a 1' }).getByRole('button', { name: 'Step again' }).click();
  await expect(page.locator('.steps-title')).toHaveText('SET a 1');
  const onStage = page.locator('[data-on-stage="true"]');
  await expect.poll(async () => (await onStage.boundingBox())?.y).toBeCloseTo(first!.y, 0);

  await keys(page, 'Shift+ArrowUp', 'ArrowUp', 'ArrowRight');
  await expect(page.getByRole('toolbar', { name: 'SET b 2' }).getByText('Rewind to here')).toBeFocused();
  await keys(page, 'Enter');
  await expect(keyNames(page)).toHaveText(['a', 'b']);
  await expect.poll(() => screen(page)).toEqual(['> SET a 1', 'OK', '> SET b 2', 'OK', '>']);
  await expect(input(page)).toBeFocused();
});

test('text goes to the prompt after a visit to earlier commands', async ({ page }) => {
  await type(page, 'PING');
  await finished(page, 'PING');
  await keys(page, 'Shift+ArrowUp');
  await expect(input(page)).not.toBeFocused();
  await keys(page, 'Escape');
  await page.keyboard.insertText('ECHO 你好');
  await endsWith(page, '> ECHO 你好');
  await keys(page, 'Shift+ArrowUp');
  await expect(input(page)).not.toBeFocused();
  await keys(page, 'x');
  await endsWith(page, '> ECHO 你好x');
});

test('the prompt returns to the last row when the rows under it go', async ({ page }) => {
  const last = page.locator('.xterm-rows > div').last();
  await type(page, '40 PING');
  await expect(last).toContainText(PROMPT);
  await keys(page, 'z', 'Tab');
  await expect(last).not.toContainText(PROMPT);
  await keys(page, 'Control+c');
  await expect(last).toContainText(PROMPT);
  await endsWith(page, 'PONG', 'PONG', '>');
});

test('the first lines of a long run can be reached, and no client’s tab is blank', async ({ page }) => {
  const bar = page.locator('.console-earlier');
  await paste(page, `:client 2\nSET other 1\n:client 1\nSET first 1\n${'INCR n\n'.repeat(1050)}`);
  await endsWith(page, '(integer) 1050', '>');
  await page.reload();
  await ready(page);
  await endsWith(page, '(integer) 1050', '>');
  await expect(bar).toBeHidden();
  await page.locator('.console-terminal').hover();
  await page.locator('.console .scrollbar.vertical').click({ position: { x: 3, y: 1 } });
  await expect(bar).toContainText('51 earlier lines are not shown.');
  await button(page, 'From the start').click();
  await expect.poll(async () => (await screen(page)).slice(0, 2)).toEqual(['> SET first 1', 'OK']);
  await keys(page, 'x');
  await endsWith(page, '(integer) 1050', '> x');
  await expect(bar).toBeHidden();
  await button(page, 'client 2').click();
  await endsWith(page, '> SET other 1', 'OK', '>');
});
