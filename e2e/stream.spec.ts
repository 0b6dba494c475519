import { expect, test } from '@playwright/test';
import { button, drawn, finished, openApp, stepTo, type } from './helpers';

test('a stream grows a node, and a group hands out an entry and lets it go', async ({ page }) => {
  const shapes = (kind: string, data = {}) => drawn(page, { part: 'stream', kind, ...data });
  const run = async (...lines: string[]) => {
    await type(page, ...lines);
    await finished(page, lines.at(-1)!);
  };
  const details = page.getByRole('switch', { name: 'Details' });
  await openApp(page);
  await details.click();
  await run('CONFIG SET stream-node-max-entries 2', 'XADD s 1-0 t 20', 'XADD s 2-0 t 21', 'XADD s 3-0 t 22');

  await button(page, 'Start').click();
  await stepTo(page, 'stream.full');
  await expect(shapes('node')).toHaveCount(1);
  await expect(shapes('rax', { shape: 'branch' })).toHaveCount(0);
  await stepTo(page, 'rax.split');
  await expect(shapes('rax', { shape: 'branch' })).toHaveAttribute('data-bytes', '01');
  await stepTo(page, 'stream.append');
  await expect(shapes('rax', { shape: 'branch' })).toHaveAttribute('data-bytes', '01,03');
  await expect(shapes('node')).toHaveCount(2);
  await expect(shapes('entry', { mark: 'new' })).toHaveAttribute('data-id', '3-0');

  await details.click();
  await expect(shapes('rax')).toHaveCount(0);
  await run('XGROUP CREATE s g 0', 'XREADGROUP GROUP g alice COUNT 1 STREAMS s >');
  await expect(shapes('group')).toHaveAttribute('data-cursor', '1-0');
  await expect(shapes('pending', { id: '1-0' })).toHaveAttribute('data-consumer', 'alice');
  const left = async (kind: string, data = {}) => (await shapes(kind, data).boundingBox())!.x;
  await expect
    .poll(async () => (await left('cursor')) - (await left('entry', { id: '1-0' })))
    .toBeGreaterThan(0);
  await expect
    .poll(async () => (await left('cursor')) - (await left('entry', { id: '2-0' })))
    .toBeLessThan(0);

  await run('XACK s g 1-0', 'XDEL s 2-0');
  await expect(shapes('pending')).toHaveCount(0);
  await expect(shapes('entry', { id: '1-0' })).toHaveAttribute('data-deleted', 'false');
  await details.click();
  await shapes('entry', { id: '2-0', deleted: 'true' }).click();
  await expect(shapes('field', { role: 'flags' })).toHaveAttribute('data-text', '3');
});
