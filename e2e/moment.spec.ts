import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readLink } from '../src/ui/features/share/link';
import { button, finished, keyNames, openApp, paste, ready, stepTo, type } from './helpers';
import { shareLink } from './sharing';
import { openTopology, stepToEvent } from './topology';
import { openView } from './views';

test.use({ reducedMotion: 'reduce' });

const OLD_PLACES = readFileSync('src/ui/features/share/fixtures/places-0.2.0.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const caption = (page) => page.locator('.caption-bar');

test('links of 0.2.0 open on the same beat, and are shared again without counters', async ({ page }) => {
  for (const { name, kind, place, fragment } of OLD_PLACES) {
    let link = `/#${fragment}`;
    for (const round of ['as it was', 'shared again']) {
      await page.goto('about:blank');
      await page.goto(link);
      await expect(caption(page), `${name}, ${round}`).toHaveAttribute('data-step', kind);
      // A step may have a new number, but an event keeps its time.
      if (place.endsWith(' s')) await expect(page.locator('.player-place')).toHaveText(place);
      link = await shareLink(page);
    }
    const stored = readLink(link.split('#')[1]).shared.place;
    expect([stored.step, stored.cursor, stored.moment.beat.occurrence]).toEqual([undefined, undefined, 0]);
  }
});

test('going back in time takes the keys, the settings, the log and every view along', async ({ page }) => {
  await openTopology(page, 'sentinel');
  await paste(page, 'SET early 1\n:crash 6381\n:wait 1s\nCONFIG SET hz 20\nSET late 1\nSAVE\n');
  await expect(keyNames(page)).toHaveText(['early', 'late']);
  await expect(page.locator('.settings')).toContainText('hz');
  await page.locator('.console-log-tab button').click();
  await expect(page.locator('.console-log')).toContainText('DB saved on disk');

  await page.locator('[data-chapter="fault"]').click();
  await expect(keyNames(page)).toHaveText(['early']);
  await expect(page.locator('.setting-name', { hasText: 'hz' })).toHaveCount(0);
  await expect(page.locator('.console-log')).not.toContainText('DB saved on disk');
  await openView(page, 'Keyspace');
  await expect(page.locator('#stage [data-kind="entry"]')).toHaveCount(1);

  await page.reload();
  await expect(keyNames(page)).toHaveText(['early']);
  await button(page, 'Back to now').click();
  await expect(page.locator('#stage [data-kind="entry"]')).toHaveCount(2);
});

test('inside a command, what its steps do not frame is as it was before', async ({ page }) => {
  await openApp(page);
  await type(page, 'SET a 1', 'SET b 2');
  await finished(page, 'SET b 2');
  await stepTo(page, 'before', 'Back');
  await expect(keyNames(page)).toHaveText(['a']);
  await stepTo(page, 'after');
  await expect(keyNames(page)).toHaveText(['a', 'b']);
});

test('the player goes from an event into its command, is shared there, and comes out again', async ({
  page,
  browser,
}) => {
  await openTopology(page, 'sentinel');
  await paste(page, ':crash 6379\n:wait 9s\n');
  await page.locator('[data-chapter="promote"]').click();
  await stepToEvent(page, 'repl.promote');
  await button(page, 'Step into').click();
  await expect(caption(page)).toHaveAttribute('data-step', 'multi.check');
  await stepTo(page, 'multi.run');

  const student = await browser.newPage();
  await student.goto(await shareLink(page));
  await ready(student);
  await expect(caption(student)).toHaveAttribute('data-step', 'multi.run');
  await expect(caption(student)).toContainText('SLAVEOF');
  await student.close();

  await button(page, 'Step out').click();
  await expect(caption(page)).toHaveAttribute('data-step', 'repl.promote');
  await expect(page.locator('#stage [data-view="network"]')).toBeVisible();
});

test('the same buttons walk a lab’s lines', async ({ page }) => {
  await openApp(page);
  await type(page, ':lab race flash-sale');
  await expect(page.locator('#stage [data-view="lab"]')).toBeVisible();
  await button(page, 'Step').click();
  await expect(caption(page)).toContainText('A sends Redis');
  await button(page, 'Step').click();
  await expect(caption(page)).toContainText('B sends Redis');
  await button(page, 'Back').click();
  await expect(button(page, 'Step into')).toBeVisible();
  await button(page, 'Back').click();
  await expect(caption(page)).toContainText('A sends Redis');
  await button(page, 'Step into').click();
  await expect(page.locator('#stage [data-view="key"]')).toBeVisible();
});
