/** Renders the first screen and every view's examples, in both themes and languages: `npm run gallery`. */
import type { Page } from '@playwright/test';
import { LABS } from '../src/labs/list';
import { EXAMPLES } from '../src/ui/views/examples/library';
import { VIEWS } from '../src/ui/views';
import { topologyText } from '../src/ui/narration/topology-text';
import { structureText } from '../src/ui/views/examples/library/structure-text';
import { withBeatList } from './beat-list';
import { intoKey, paste, ready } from './helpers';
import { withApp } from './served';
import { chooseExample, openView } from './views';

/** Far enough into a command for its mechanism to be under way. */
const PROGRESS = 0.7;

const [app = 'dist/app', output = 'gallery'] = process.argv.slice(2);

/** `view` is where an example is offered. Those with none are in the header's menu. */
const ALL = EXAMPLES.filter(({ topology }) => !topology).map(({ id, view }) => ({
  id,
  view: id in structureText.en ? null : view,
}));

/** Each topology in the middle of a failover, and the views that show it. */
const FAILOVERS = [
  { topology: 'replicas', script: ':app\n:wait 2s\n:isolate 6381\n:wait 3s', views: ['network', 'backlog'] },
  { topology: 'sentinel', script: ':wait 2s\n:crash 6379\n:wait 5400ms', views: ['network', 'sentinel'] },
  {
    topology: 'cluster',
    script: ':app\n:wait 2s\n:crash 6379\n:wait 7s',
    views: ['network', 'slots', 'gossip'],
  },
] as const;

async function start(page: Page, id: string, area: string): Promise<void> {
  await chooseExample(page, id, area);
  const scrubber = page.locator('.scrubber');
  if (await scrubber.isEnabled())
    await scrubber.fill(String(Math.floor(Number(await scrubber.getAttribute('max')) * PROGRESS)));
  await page.locator('#stage [data-view]').first().waitFor();
  await page.locator('#stage [data-settled="false"]').waitFor({ state: 'detached' });
}

await withApp(app, async (browser, url) => {
  for (const locale of ['en', 'zh'] as const) {
    for (const colorScheme of ['light', 'dark'] as const) {
      const viewport = { width: 1280, height: 720 };
      const page = await browser.newPage({
        storageState: withBeatList(url),
        locale,
        colorScheme,
        viewport,
        reducedMotion: 'reduce',
      });
      const shoot = (name: string) =>
        page.screenshot({ path: `${output}/${name}-${locale}-${colorScheme}.png` });
      await page.goto(url);
      await ready(page);
      await page.evaluate(() => document.fonts.ready);
      await shoot('welcome');
      for (const { id, view } of ALL) {
        if (view) await openView(page, VIEWS[view].title[locale]);
        await start(page, id, view ? `#stage:has([data-view="${view}"])` : '.header');
        await shoot(view ? `${view}-${id}` : id);
        await page.locator('button:has(.lucide-plus)').first().click();
        await page.locator('#stage [data-view="inside"]').waitFor();
      }
      await intoKey(page);
      await paste(page, 'SINTERCARD 1 tags\nHSET user name Ada age 36\nOBJECT ENCODING user\n');
      await page.locator('.key-row').waitFor();
      await page.locator('#version-menu').click();
      await page.locator('[data-switch="6.2"]').click();
      await page.locator('[data-banner="switched"] .lucide-equal-not').click();
      await shoot('versions-switch');
      await page.locator('[data-banner="switched"] .lucide-columns-2').click();
      await page.locator('[data-pane="7.0"] [data-differs]').first().waitFor();
      await shoot('versions-compare');
      await page.locator('#version-menu').click();
      await page.locator('[data-switch="7.0"]').click();
      await page.locator('[data-pane="6.2"] .lucide-x').click();
      await page.locator('#version-menu:has-text("Redis 7.0")').waitFor();
      for (const { topology, script, views } of FAILOVERS) {
        await page
          .getByRole('button', { name: topologyText[locale].topologies[topology], exact: true })
          .click();
        await page
          .locator(
            `.topology-buttons [aria-pressed=true]:text-is("${topologyText[locale].topologies[topology]}")`,
          )
          .waitFor();
        await page.locator('.clock-row .button').click();
        await paste(page, `${script}\n`);
        await page.locator('.events-panel [data-event^=world]').first().waitFor();
        for (const view of views) {
          await openView(page, VIEWS[view].title[locale]);
          await page.locator(`#stage [data-view="${view}"]`).waitFor();
          await shoot(`${topology}-${view}`);
        }
      }
      for (const lab of Object.keys(LABS)) {
        await page.locator('.header .button:has(.lucide-flask-conical)').click();
        await page.locator(`[data-lab="${lab}"]`).click();
        await page.locator('#stage [data-lane]').first().waitFor();
        await paste(page, ':wait 3s\n');
        await page.locator('.xterm-rows:has-text(":wait 3s")').waitFor();
        await shoot(`lab-${lab}`);
      }
      await page.goto(`${url}#claim=ziplist`);
      const claim = page.locator('[data-claim="ziplist"]');
      await claim.locator('.claim-choices button').first().click();
      await shoot('claims');
      await claim.locator('.button:has(.lucide-flask-conical)').click();
      await page.locator('.claim-findings').waitFor();
      await page.locator('#stage [data-view="key"]').waitFor();
      await shoot('claims-experiment');
      await page.close();
    }
  }
});
