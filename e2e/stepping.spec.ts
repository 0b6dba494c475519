import { expect, type Page, test } from '@playwright/test';
import { banner, button, drawn, finished, openApp, startExample, stepTo, type } from './helpers';
import { openView } from './views';

test.beforeEach(({ page }) => openApp(page));

function members(page: Page): Promise<(string | undefined)[]> {
  return drawn(page, { part: 'skiplist', kind: 'node' }).evaluateAll((nodes) =>
    nodes
      .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
      .flatMap((node) => node.dataset.member || []),
  );
}

test('a rehash moves one bucket for each command, forwards and backwards', async ({ page }) => {
  const table = (index: number) => drawn(page, { part: 'keys', kind: 'table', table: index });
  const entries = (index: number) => drawn(page, { part: 'keys', kind: 'entry', table: index });
  await startExample(page, 'rehash');
  await expect(table(0)).toHaveAttribute('data-size', '4');
  await expect(table(1)).toHaveCount(0);

  await stepTo(page, 'dict.grow');
  await expect(table(1)).toHaveAttribute('data-size', '8');
  await expect(entries(1)).toHaveCount(0);
  await stepTo(page, 'dict.link');
  await expect(entries(0)).toHaveCount(4);
  await expect(entries(1)).toHaveAttribute('data-key', 'elder');

  await type(page, 'GET apple');
  await finished(page, 'GET apple');
  await button(page, 'Start').click();
  await stepTo(page, 'rehash.move');
  const move = drawn(page, { kind: 'move' });
  const moved = drawn(page, { kind: 'entry', id: (await move.getAttribute('data-id'))! });
  const [from, to] = [await move.getAttribute('data-from'), await move.getAttribute('data-to')];
  expect(Number(to) % 4).toBe(Number(from));
  await expect(moved).toHaveAttribute('data-table', '1');
  await expect(moved).toHaveAttribute('data-bucket', to!);
  await button(page, 'Back').click();
  await expect(moved).toHaveAttribute('data-table', '0');
  await expect(moved).toHaveAttribute('data-bucket', from!);

  await type(page, 'GET banana', 'GET cherry');
  await finished(page, 'GET cherry');
  await expect(table(1)).toHaveCount(0);
  await expect(table(0)).toHaveAttribute('data-size', '8');
  await expect(entries(0)).toHaveCount(5);
});

test('a skiplist insertion splits links and their spans, forwards and backwards', async ({ page }) => {
  const before = ['alice', 'bob', 'carol', 'dave', 'erin', 'fay'];
  const link = (member: string, level: number) => drawn(page, { kind: 'forward', member, level });
  await startExample(page, 'skiplist');
  await expect.poll(() => members(page)).toEqual(before);
  await expect(link('dave', 2)).toHaveAttribute('data-span', '2');

  await stepTo(page, 'skiplist.height');
  await expect(drawn(page, { kind: 'coin' })).toHaveAttribute('data-height', '2');
  await expect(link('zoe', 1)).toHaveCount(0);
  await stepTo(page, 'skiplist.backward');
  await expect.poll(() => members(page)).toEqual([...before.slice(0, 5), 'zoe', 'fay']);
  const zoe = await drawn(page, { kind: 'node', member: 'zoe' }).getAttribute('data-id');
  await expect(link('erin', 1)).toHaveAttribute('data-to', zoe!);
  await expect(link('dave', 2)).toHaveAttribute('data-to', zoe!);
  await expect(link('zoe', 2)).toHaveAttribute('data-span', '1');
  await expect(drawn(page, { kind: 'backward', member: 'fay' })).toHaveAttribute('data-to', zoe!);

  await stepTo(page, 'skiplist.start', 'Back');
  await expect.poll(() => members(page)).toEqual(before);
  await expect(link('dave', 2)).not.toHaveAttribute('data-to', zoe!);
});

test('a conversion moves a listpack into a hash table, forwards and backwards', async ({ page }) => {
  const packed = drawn(page, { part: 'listpack', role: 'field' });
  const hashed = drawn(page, { part: 'dict', kind: 'entry' });
  await startExample(page, 'conversion');
  await expect(packed).toHaveCount(3);

  await stepTo(page, 'convert.move');
  await expect(drawn(page, { converting: 'true' })).toBeVisible();
  await expect(hashed).toHaveAttribute('data-key', 'name');
  await stepTo(page, 'after');
  await expect(drawn(page, { encoding: 'hashtable' })).toBeVisible();
  await expect(hashed).toHaveCount(4);
  await expect(packed).toHaveCount(0);

  await stepTo(page, 'before', 'Back');
  await expect(drawn(page, { encoding: 'listpack' })).toBeVisible();
  await expect(packed).toHaveCount(3);
  await expect(hashed).toHaveCount(0);
});

test('a fold keeps the key on the stage until it is opened', async ({ page }) => {
  await startExample(page, 'skiplist');
  await button(page, 'Back').click();
  await expect(page.locator('.caption-bar')).toHaveAttribute('data-step', 'fold');
  await expect(drawn(page, { view: 'key' })).toBeVisible();
  await button(page, /^Open \d+ steps/)
    .first()
    .click();
  await expect(drawn(page, { view: 'keyspace' })).toBeVisible();
  await button(page, 'Fold these steps').click();
  await expect(drawn(page, { view: 'key' })).toBeVisible();
});

test('the stage follows the command’s key unless it is pinned', async ({ page }) => {
  await type(page, 'SADD numbers 1 2 3');
  await expect(drawn(page, { encoding: 'intset' })).toBeVisible();
  await button(page, 'Pin').click();
  await type(page, 'RPUSH queue a');
  await finished(page, 'RPUSH queue a');
  await expect(drawn(page, { encoding: 'intset' })).toBeVisible();
  await stepTo(page, 'listpack.write', 'Back');
  await expect(drawn(page, { encoding: 'intset' })).toBeVisible();
  await button(page, 'Pinned').click();
  await type(page, 'RPUSH queue b');
  await expect(drawn(page, { encoding: 'quicklist' })).toBeVisible();
});

test('the player’s keys work with and without the console’s focus', async ({ page }) => {
  const place = page.locator('.player-place');
  await type(page, 'SADD numbers 1 2 3');
  await finished(page, 'SADD numbers 1 2 3');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(place).toHaveText('Before');
  await page.keyboard.press('Alt+ArrowRight');
  await expect(place).toHaveText(/^1 \//);
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowRight');
  await expect(place).toHaveText(/^2 \//);
  await page.keyboard.press('Space');
  await expect(button(page, 'Play')).toHaveCount(0);
  await page.keyboard.press('End');
  await expect(place).toHaveText('Done');
  await page.keyboard.type('SCARD numbers\n');
  await finished(page, 'SCARD numbers');
});

test('the caption tells an error and a blocked client from a command that is done', async ({ page }) => {
  const caption = page.locator('.caption-bar');
  await type(page, 'SET s a', 'INCR s');
  await expect(caption).toContainText('The reply is an error.');
  await type(page, 'BLPOP jobs 0');
  await expect(caption).toContainText('The client is blocked');
});

test('a missing key leads to the keyspace, and to examples only from an empty database', async ({ page }) => {
  const examples = page.locator('#stage [data-example]:visible');
  await type(page, 'SET a 1', 'GET nope');
  await finished(page, 'GET nope');
  await expect(page.locator('.absent code')).toHaveText('nope');
  await expect(examples).toHaveCount(0);
  await button(page, 'See the keyspace').click();
  await expect(drawn(page, { view: 'keyspace' })).toBeVisible();
  await type(page, 'DEL a');
  await expect(examples).not.toHaveCount(0);
});

test('no view offers examples in present mode', async ({ page }) => {
  await button(page, 'Present').click();
  await expect(page.locator('.absent')).toHaveText('Database 0 is empty');
  await openView(page, 'Expiry');
  await expect(drawn(page, { view: 'expiry' })).toBeVisible();
  await expect(page.locator('#stage')).not.toContainText('example', { useInnerText: true });
  await expect(page.locator('#stage [data-example]:visible')).toHaveCount(0);
});

test('the console opens with seven rows', async ({ page }) => {
  await expect(page.locator('.xterm-rows > div')).toHaveCount(7);
});

test('the refusal of one link goes when the next is opened', async ({ page }) => {
  await type(page, 'SET a 1');
  await finished(page, 'SET a 1');
  await button(page, 'Share').click();
  const link = await page.locator('.share-link input').first().inputValue();
  await page.keyboard.press('Escape');
  await page.goto('/#v1.broken');
  await expect(banner(page, 'refused')).toBeVisible();
  await page.goto(link);
  await expect(banner(page, 'refused')).toHaveCount(0);
});
