import { expect, test } from '@playwright/test';
import {
  banner,
  button,
  drawn,
  finished,
  intoKey,
  keyNames,
  openApp,
  ready,
  startExample,
  stepTo,
  type,
  whenBusy,
} from './helpers';
import { expectRehashStep, expectRuns } from './sharing';
import { openView } from './views';

// Commands then go straight to their result, which is all that these tests look at.
test.use({ reducedMotion: 'reduce' });
test.beforeEach(({ page }) => openApp(page));

test('examples that were only watched are not listed, but outlast a reload at their step', async ({
  page,
}) => {
  await startExample(page, 'skiplist');
  await button(page, 'New run').click();
  await intoKey(page);
  await startExample(page, 'rehash');
  await stepTo(page, 'dict.link');
  await expectRuns(page, []);
  await page.reload();
  await expectRehashStep(page);
  await expectRuns(page, []);
});

test('a reload keeps a database past the sixteenth, and the console tab in use', async ({ page }) => {
  await type(page, ':restart --databases 32', ':client 2');
  await expect(page.locator('.console-tab [aria-pressed="true"]')).toContainText('2');
  await type(page, 'SELECT 20', 'SET a 1', 'MULTI');
  await expectRuns(page, ['MULTI']);
  await page.reload();
  await expect(keyNames(page)).toHaveText(['a']);
  await expect(page.locator('.console-tab [aria-pressed="true"]')).toContainText('2');
});

test('a reload keeps the lines whose saving it interrupts', async ({ page }) => {
  await type(page, 'SET saved 1');
  await expectRuns(page, ['SET saved 1']);
  // A transaction that never ends keeps every later one waiting, as a slow disk would.
  await page.evaluate(async () => {
    const opening = indexedDB.open('redscope');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction('runs', 'readwrite').objectStore('runs');
    const hold = (): unknown => (store.get('nothing').onsuccess = hold);
    hold();
  });
  await type(page, 'SET waiting 2');
  await expect(keyNames(page)).toHaveText(['saved', 'waiting']);
  await page.reload();
  await expect(keyNames(page)).toHaveText(['saved', 'waiting']);
  await expectRuns(page, ['SET waiting 2']);
});

test('a reload brings back the run, its view and its clock’s hold', async ({ page }) => {
  await startExample(page, 'rehash');
  await type(page, 'GET apple');
  await finished(page, 'GET apple');
  await expectRuns(page, ['GET apple']);
  await page.reload();
  await finished(page, 'GET apple');
  await expect(drawn(page, { part: 'keys', kind: 'table' })).toHaveCount(2);
  await expect(page.locator('.clock')).toHaveAttribute('data-hold', 'example');
  await expect(page.locator('.suggestion:not([data-done]) code').first()).toHaveText('GET banana');
});

test('a new run keeps the old one, which can be opened or deleted', async ({ page }) => {
  await type(page, 'SET old 1');
  await button(page, 'New run').click();
  await expect(page.locator('#stage [data-view="inside"]')).toBeVisible();
  await button(page, 'New run').click();
  await type(page, 'SET new 1');
  await expect(keyNames(page)).toHaveText(['new']);
  await expectRuns(page, ['SET new 1', 'SET old 1']);

  await button(page, 'Runs').click();
  await button(page, /^SET old 1/).click();
  await expect(keyNames(page)).toHaveText(['old']);
  await expect(drawn(page, { encoding: 'int' })).toBeVisible();
  await button(page, 'Runs').click();
  await button(page, 'Delete').click();
  await button(page, 'Delete for good?').click();
  await expect(page.locator('.run-row code')).toHaveText(['SET old 1']);
});

test('an earlier command can be stepped again and rewound to, and the old future restored', async ({
  page,
}) => {
  await type(page, 'SADD s 1', 'SADD s word', 'SET later 1');
  await finished(page, 'SET later 1');
  for (let line = 0; line < 3; line++) await page.keyboard.press('Shift+ArrowUp');
  await button(page, /^Step again/).click();
  await expect(banner(page, 'past')).toBeVisible();
  await expect(drawn(page, { encoding: 'intset' })).toBeVisible();
  await expect(keyNames(page)).toHaveText([]);

  await banner(page, 'past').getByRole('button', { name: 'Rewind to here' }).click();
  await expect(keyNames(page)).toHaveText(['s']);
  await expect(drawn(page, { encoding: 'intset' })).toBeVisible();
  await type(page, 'SET other 1');
  await expect(keyNames(page)).toHaveText(['other', 's']);
  await button(page, 'Restore the old future').click();
  await expect(keyNames(page)).toHaveText(['later', 's']);
  await expectRuns(page, ['SET later 1', 'SET other 1']);
});

test('two tabs that go on from one run each keep their own', async ({ page, context }) => {
  await type(page, 'SET both 1');
  await expectRuns(page, ['SET both 1']);
  const other = await context.newPage();
  await openApp(other);
  await type(other, 'SET right 1');
  await expectRuns(other, ['SET right 1']);
  await type(page, 'SET left 1');
  await finished(page, 'SET left 1');
  await button(page, 'Runs').click();
  await expect(page.locator('.run-row')).toHaveCount(2);
  await Promise.all([page.reload(), other.reload()]);
  await expect(keyNames(page)).toHaveText(['both', 'left']);
  await expect(keyNames(other)).toHaveText(['both', 'right']);
});

test('a line whose reply has changed is named', async ({ page }) => {
  await type(page, 'SET a 1', 'INCR a');
  await expectRuns(page, ['INCR a']);
  await page.addInitScript(() => {
    const stored = Object.getOwnPropertyDescriptor(IDBRequest.prototype, 'result')!;
    Object.defineProperty(IDBRequest.prototype, 'result', {
      get() {
        const result: unknown = stored.get!.call(this);
        return Array.isArray(result)
          ? (JSON.parse(JSON.stringify(result).replace('SET a 1', 'SET a 5')) as unknown)
          : result;
      },
    });
  });
  await page.reload();
  await expect(banner(page, 'diverged')).toContainText('Line 1, “SET a 5”, leaves other data');
  await expect(keyNames(page)).toHaveText(['a']);
});

test('storage that fails is reported, and the app works on', async ({ page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await type(page, 'SET a 1');
  await expect(banner(page, 'storage')).toBeVisible();
  await expect(keyNames(page)).toHaveText(['a']);
});

test('a worker that hangs is ended by Stop, and the run comes back', async ({ page }) => {
  await type(page, 'SET kept 1');
  await finished(page, 'SET kept 1');
  await page.workers()[0]!.evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await button(page, 'Stop').click();
  await expect(banner(page, 'terminated')).toBeVisible();
  await type(page, 'SET next 1');
  await expect(keyNames(page)).toHaveText(['kept', 'next']);
});

test('a worker that fails while idle is replaced, and the run comes back', async ({ page }) => {
  await type(page, 'SET kept 1');
  await finished(page, 'SET kept 1');
  await page.workers()[0]!.evaluate(() => reportError(new Error('Out of order')));
  await expect(banner(page, 'crashed')).toContainText('Out of order');
  await type(page, 'SET next 1');
  await expect(keyNames(page)).toHaveText(['kept', 'next']);
});

test('a million keys: long work can be stopped, and neither that nor a reload loses the run', async ({
  page,
}) => {
  await type(page, 'SET kept 1', 'DEBUG POPULATE 1000000');
  await whenBusy(page, 'stop');
  await expect(page.locator('.busy')).toHaveCount(0);
  await expect(keyNames(page)).toHaveText(['kept']);

  await type(page, 'DEBUG POPULATE 1000000');
  await expect(page.locator('.keys-note')).toContainText('of 1,000,001 keys', { timeout: 40_000 });
  await openView(page, 'Keyspace');
  await expect(drawn(page, { part: 'keys', kind: 'table' }).last()).toHaveAttribute('data-size', '1048576');
  expect(await drawn(page, { kind: 'bucket' }).count()).toBeLessThan(50);
  await expectRuns(page, ['DEBUG POPULATE 1000000']);

  await page.reload();
  await whenBusy(page, 'reload');
  await ready(page);
  await expect(banner(page, 'unfinished')).toBeVisible();
  await button(page, 'Try it again').click();
  await whenBusy(page, 'stop');
  await expect(banner(page, 'partial')).toContainText('1 of 2 lines');
  await expectRuns(page, ['DEBUG POPULATE 1000000']);
});
