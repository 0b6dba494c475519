import { readFile } from 'node:fs/promises';
import { expect, type Page, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { readLink, writeLink } from '../src/ui/features/share/link';
import {
  banner,
  button,
  finished,
  keyNames,
  openApp,
  paste,
  ready,
  startExample,
  stepTo,
  type,
} from './helpers';
import { expectRehashStep, expectRuns, LESSON, REHASH, shareLink } from './sharing';
import { openView } from './views';

test.use({ reducedMotion: 'reduce' });

/** The diagram's words and marked shapes, and its caption. */
function picture(page: Page): Promise<string[]> {
  return page
    .locator('#stage text, #stage [data-mark], .caption-bar')
    .evaluateAll((all) =>
      all.map(({ dataset, textContent }) => `${dataset.kind} ${dataset.mark} ${textContent}`),
    );
}

async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path());
}

test('a link opens in a new profile on the same picture, and a reload stays there', async ({
  page,
  browser,
}) => {
  await openApp(page);
  await startExample(page, 'skiplist');
  await page.getByRole('switch', { name: 'Details' }).click();
  await stepTo(page, 'skiplist.link');
  const link = await shareLink(page);
  const sent = await picture(page);
  expect(sent.join()).toContain('node new');

  const student = await browser.newPage();
  await student.goto(link);
  await expect.poll(() => picture(student)).toEqual(sent);
  await student.keyboard.press('PageDown');
  await expectRuns(student, []);
  const stepped = await picture(student);
  expect(stepped).not.toEqual(sent);
  await student.reload();
  await expect.poll(() => picture(student)).toEqual(stepped);
  await student.close();
});

test('a link, whole or damaged, leaves the visitor’s own run alone', async ({ page }) => {
  await openApp(page);
  await type(page, 'SET mine 1');
  await expectRuns(page, ['SET mine 1']);
  for (const [fragment, cause] of [
    [REHASH.slice(0, -30), 'cut short (characters missing: 30)'],
    [REHASH.replace('v1', 'v7'), 'newer version of Redscope (format 7)'],
    [writeLink({ redscope: 1, run: { header: { format: 1 } } }), 'header.seed'],
  ]) {
    await page.goto(`/#${fragment}`);
    await expect(banner(page, 'refused')).toContainText(cause!);
  }
  await page.goto(`/?fresh#${REHASH.toLowerCase()}`);
  await expect(banner(page, 'refused')).toContainText('characters were changed');
  await expect(keyNames(page)).toHaveText(['mine']);

  await page.goto(`/?fresh#${REHASH}).`);
  await expectRehashStep(page);
  await type(page, 'GET apple');
  await finished(page, 'GET apple');
  await expect(page).toHaveURL('/?fresh');
  await expectRuns(page, ['GET apple', 'SET mine 1']);
});

test('a lesson is shared and reloaded at its step, and the visitor’s run waits behind it', async ({
  page,
  browser,
}) => {
  await openApp(page);
  await type(page, 'SET mine 1');
  await expectRuns(page, ['SET mine 1']);
  await page.goto(`/#${LESSON}`);
  await expect(page.locator('.lesson-count')).toHaveText(/^3 of/);
  await type(page, 'HGET cart tea');
  await finished(page, 'HGET cart tea');
  await stepTo(page, 'dict.hash', 'Back');
  const sent = await picture(page);
  const link = await shareLink(page);

  const student = await browser.newPage();
  await student.goto(link);
  await expect.poll(() => picture(student)).toEqual(sent);
  await expect(student.locator('.lesson-count')).toHaveText(/^3 of/);
  await student.close();

  await page.reload();
  await expect.poll(() => picture(page)).toEqual(sent);
  await expectRuns(page, ['SET mine 1']);
  await page.locator('.lesson-head button').last().click();
  await expect(keyNames(page)).toHaveText(['mine']);
});

test('an endless link can be stopped, and a reload does not repeat it', async ({ page }) => {
  const { run } = JSON.parse(await readFile('src/ui/features/share/fixtures/file-1.json', 'utf8'));
  const lines = Array.from({ length: 1000 }, () => ({ at: 0, client: 1, text: '1000000 INCR n' }));
  await openApp(page);
  await type(page, 'SET mine 1');
  await expectRuns(page, ['SET mine 1']);
  await page.goto(`/#${writeLink({ redscope: 1, run: { ...run, lines } })}`);
  await expect(button(page, 'Stop')).toBeVisible();
  await page.reload();
  await expect(keyNames(page)).toHaveText(['mine']);
  await button(page, 'Try it again').click();
  await button(page, 'Stop').click();
  await expect(banner(page, 'cutShort')).toBeVisible();
  await expectRuns(page, ['SET mine 1']);
});

test('on loopback a reachable address is asked for, remembered, and shown as a QR code', async ({ page }) => {
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await button(page, 'Share').click();
  await expect(page.getByText('only on this computer')).toBeVisible();
  await expect(page.getByRole('img', { name: 'QR code' })).toHaveCount(0);
  await page.getByLabel('Redscope’s address').fill('redscope.test/redis');
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  await page.reload();
  await ready(page);
  expect(await shareLink(page)).toMatch(/^https:\/\/redscope\.test\/redis\/#v1\./);
});

test('an address on the network is offered when the server has one', async ({ page }) => {
  await page.route('/addresses.json', (route) => route.fulfill({ json: ['http://classroom.test:7379/'] }));
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(
    /^http:\/\/classroom\.test:7379\/#v1/,
  );
});

test('a run too long for a link is saved as a file, which opens by button or by drop', async ({ page }) => {
  await openApp(page);
  await paste(page, `SET long ${'x'.repeat(1_000_000)}\nSET 名字 1\n`);
  await expect(keyNames(page)).toHaveCount(2);
  await button(page, 'Share').click();
  await expect(page.getByText('too long for a link')).toBeVisible();
  const buffer = await download(page, 'Save file');
  await page.keyboard.press('Escape');

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([`\ufeff${text.replaceAll('\n', '\r\n')}`], 'run.json'));
      return transfer;
    },
    await readFile('src/ui/features/share/fixtures/file-1.json', 'utf8'),
  );
  await page.dispatchEvent('#stage', 'drop', { dataTransfer });
  await expectRehashStep(page);

  await button(page, 'Runs').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, /from a file/).click(),
  ]);
  await chooser.setFiles({ name: 'run.json', mimeType: 'application/json', buffer });
  await expect(keyNames(page)).toHaveText(['long', '名字']);

  await button(page, 'Runs').click();
  const [again] = await Promise.all([page.waitForEvent('filechooser'), button(page, /from a file/).click()]);
  await again.setFiles('src/lessons/dicts.en.md');
  await expect(page.locator('.lesson-count')).toHaveText(/^1 of/);
});

test('a picture holds the whole diagram and its fonts, and keeps text as text', async ({ page }) => {
  await openApp(page);
  // The object's idle time is drawn, so the clock is paused.
  await page.keyboard.press('Alt+Shift+ArrowLeft');
  await type(page, 'SET <b>&名字 "</text>"');
  await finished(page, 'SET <b>&名字 "</text>"');
  await page.locator('#stage [data-diagram]').press('+');
  const labels = await page.locator('#stage text').allTextContents();
  await button(page, 'Share').click();
  const png = await download(page, 'PNG');
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([2560, 1440]);
  const svg = (await download(page, 'SVG')).toString();
  expect(svg.match(/data:font\/woff2/g)).toHaveLength(2);
  expect(svg).not.toMatch(/var\(|class=|color\(/);

  await page.route('/picture.svg', (route) => route.fulfill({ body: svg, contentType: 'image/svg+xml' }));
  await page.goto('/picture.svg');
  expect(await page.locator('text').allTextContents()).toEqual(
    expect.arrayContaining(['SET <b>&名字 "</text>"', ...labels]),
  );
  for (const text of await page.locator('text').filter({ hasText: /\S/ }).all())
    await expect(text).toBeInViewport({ ratio: 1 });
});

test('the picture of a script is its code, and that of a lesson’s plot is the plot', async ({ page }) => {
  await openApp(page);
  await openView(page, 'Script');
  await expect(page.locator('.cm-content')).toBeVisible();
  await button(page, 'Share').click();
  expect((await download(page, 'SVG')).toString()).toContain("redis.call('INCR', KEYS[1])");
  await page.keyboard.press('Escape');

  await page.goto(`/#${LESSON}`);
  await button(page, /^Page 4:/).click();
  await page.locator('.plot').scrollIntoViewIfNeeded();
  const curve = await page.locator('.plot > svg > path').first().getAttribute('d');
  await button(page, 'Share').click();
  expect((await download(page, 'SVG')).toString()).toContain(curve);
});

test('the snippet works in a course page, with storage blocked', async ({ page }) => {
  await page.goto(`/#${REHASH}`);
  await expectRehashStep(page);
  await button(page, 'Share').click();
  const body = await page.getByLabel('HTML to embed').inputValue();
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
  });
  await page.route('/course.html', (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto('/course.html');
  const frame = page.frameLocator('iframe');
  await expectRehashStep(frame);
  await expect(page.locator('iframe')).not.toBeFocused();
  await frame.getByRole('button', { name: 'Step', exact: true }).click();
  await expect(frame.locator('.player-place')).toHaveText('6 / 9');
  await expect(frame.locator('.banner')).toHaveCount(0);
  expect(await frame.locator('html').evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);
});

test('files, the lines run on them and passwords go only by choice, and a missing file can be supplied', async ({
  page,
}) => {
  const { enclosed } = JSON.parse(
    await readFile('src/ui/features/share/fixtures/file-1-enclosed.json', 'utf8'),
  );
  const dump = { name: 'dump.rdb', mimeType: '', buffer: Buffer.from(enclosed[0].files[0].base64, 'base64') };
  const give = async (opener: string | RegExp): Promise<void> => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, opener).click()]);
    await chooser.setFiles(dump);
  };
  const link = page.getByRole('textbox', { name: 'Link' });
  const content = async (): Promise<string> =>
    JSON.stringify(readLink((await link.inputValue()).split('#')[1]!));
  await openApp(page);
  await type(page, 'SET own 1');
  await button(page, 'Runs').click();
  await give(/^Open a run/);
  await button(page, 'Open in a new run').click();
  await expect(keyNames(page)).toHaveText(['name']);
  await type(page, 'GET name', 'CONFIG SET masterauth sesame');
  await button(page, 'Share').click();
  expect(await content()).not.toMatch(/name|sesame|69c94bfd/);
  await page.getByLabel(/lines run on the files/).check();
  expect(await content()).toMatch(/GET name.*masterauth hidden-1/);
  const address = await link.inputValue();
  await page.getByLabel(/Include passwords/).check();
  expect(await content()).toContain('sesame');
  await page.keyboard.press('Escape');

  await page.goto(address);
  await expect(banner(page, 'fileMissing')).toContainText('line 1');
  await expect(banner(page, 'diverged')).toHaveCount(0);
  await give('Choose the file…');
  await expect(keyNames(page)).toHaveText(['name']);
  await expect(banner(page, 'fileMissing')).toHaveCount(0);
});

test('where storage may be cleared, editing a draft offers a backup', async ({ page }) => {
  await page.addInitScript(() => (navigator.storage.persist = () => Promise.resolve(false)));
  await openApp(page);
  await type(page, 'CONFIG SET masterauth sesame');
  await button(page, 'Lessons').click();
  await page.locator('.library-head nav button', { hasText: 'Write' }).click();
  await page.locator('.lesson-tile').first().click();
  await expect(page.locator('.library .cm-content')).toContainText('masterauth hidden-1');
  await page.locator('.library .cm-content').press('ControlOrMeta+End');
  await page.keyboard.type('My words');
  const save = page.locator('.library').getByRole('button', { name: 'Save a backup' });
  const [download] = await Promise.all([page.waitForEvent('download'), save.click()]);
  const files = unzipSync(await readFile(await download.path()));
  expect(Object.keys(files)).toEqual(['redscope-progress.json', 'draft-1.md']);
  expect(strFromU8(files['draft-1.md']!)).toContain('My words');
});
