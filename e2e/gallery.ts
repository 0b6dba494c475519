/** Renders the first screen and every example, in both themes and languages: `npx tsx e2e/gallery.ts`. */
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { EXAMPLES } from '../src/ui/examples/library';
import { findChromium } from './chromium';
import { ready, startExample } from './helpers';

/** Far enough into a command for its mechanism to be under way. */
const PROGRESS = 0.7;

const config = { logLevel: 'error', build: { outDir: 'node_modules/.cache/gallery' } } as const;
await build(config);
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium() });

try {
  for (const locale of ['en', 'zh']) {
    for (const colorScheme of ['light', 'dark'] as const) {
      const viewport = { width: 1280, height: 720 };
      const page = await browser.newPage({ locale, colorScheme, viewport, reducedMotion: 'reduce' });
      const shoot = (name: string) =>
        page.screenshot({ path: `gallery/${name}-${locale}-${colorScheme}.png` });
      await page.goto(server.resolvedUrls!.local[0]!);
      await ready(page);
      await page.evaluate(() => document.fonts.ready);
      await shoot('welcome');
      for (const { id } of EXAMPLES) {
        await startExample(page, id);
        const scrubber = page.locator('.scrubber');
        await scrubber.fill(String(Math.floor(Number(await scrubber.getAttribute('max')) * PROGRESS)));
        await page.locator('#stage [data-settled="true"]').waitFor();
        await shoot(id);
        await page.locator('button:has(.lucide-plus)').first().click();
      }
      await page.close();
    }
  }
} finally {
  await browser.close();
  await server.close();
}
