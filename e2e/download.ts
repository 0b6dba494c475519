import { gzipSync } from 'node:zlib';
import type { Page, Request } from '@playwright/test';
import { ready } from './helpers';

/** Opens the app. Returns the gzipped bytes that it asked for before the prompt took commands, and just after. */
export async function download(page: Page, url: string): Promise<{ before: number; after: number }> {
  const requests: Request[] = [];
  page.context().on('request', (request) => request.url().startsWith(url) && requests.push(request));
  await page.addInitScript(`new MutationObserver(() => {
    if (document.querySelector('[data-ready=true]')) window.readyAt ??= Date.now();
  }).observe(document, { subtree: true, attributes: true })`);
  await page.goto(url);
  await ready(page);
  await page.waitForLoadState('networkidle');
  const readyAt = await page.evaluate<number>('window.readyAt');

  const sizes = { before: 0, after: 0 };
  for (const request of requests) {
    // A request has no start time until it is answered.
    await (await request.response())?.finished();
    const body = await (await fetch(request.url())).arrayBuffer();
    sizes[request.timing().startTime <= readyAt ? 'before' : 'after'] += gzipSync(body).length;
  }
  return sizes;
}
