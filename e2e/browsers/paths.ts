import { readFile } from 'node:fs/promises';
import { type Browser, expect } from '@playwright/test';
import { STRUCTURES } from '../../src/ui/views/examples/library/structures';
import { VIEWS } from '../../src/ui/views';
import { button, paste } from '../helpers';
import { LESSON, REHASH } from '../sharing';
import type { Tab } from './tab';

const SCREEN = '.xterm-rows';

/** Replies that depend on draws, timing or floating point. */
const DELICATE = `DEBUG POPULATE 3000
RANDOMKEY
SCAN 0 COUNT 50
GEOADD g 13.361389 38.115556 a 15.087269 37.502669 b -179.9 85 c
GEODIST g a c
GEOSEARCH g FROMLONLAT 15 37 BYRADIUS 20000 km ASC WITHDIST WITHCOORD
PFADD h a b c d e f g h i j k
PFCOUNT h
INCRBYFLOAT f 1.0e-3
ZADD z 0.1 a 1e300 b
ZINCRBY z 0.2 a
EVAL "return {tostring(math.sin(1)), tostring(2 ^ 0.5), math.random(1e6)}" 0
CONFIG SET maxmemory-policy allkeys-lfu maxmemory 2mb
:traffic rate 500
:wait 10s
:quiet
KEYS *1
:add replica
:wait 7s
ROLE
ECHO end`;

async function savedIn(browser: Browser, url: string): Promise<string> {
  const page = await browser.newPage({ locale: 'en-US' });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.locator('[data-ready=true]').waitFor();
  await paste(page, `${DELICATE}\n`);
  await page.locator(SCREEN, { hasText: '"end"' }).waitFor();
  await button(page, 'Share').click();
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save file').click()]);
  const saved = await readFile(await file.path(), 'utf8');
  await page.close();
  return saved;
}

async function failover(tab: Tab, topology: string, views: (keyof typeof VIEWS)[]): Promise<void> {
  await tab.button(topology);
  await tab.sees('#stage [data-site="6379"]');
  await tab.type(':crash 6379', ':wait 2m', 'INFO replication');
  await tab.sees('.events-panel [data-event$=promoted], .events-panel [data-event$=switch]');
  for (const view of views) {
    await tab.openView(VIEWS[view].title.en);
    await tab.sees(`#stage [data-view=${view}]`);
    await tab.shoot(`${topology}-${view}`);
  }
}

/** Each starts on the first screen of a new profile. */
export const PATHS: Record<string, (tab: Tab, chromium: Browser) => Promise<void>> = {
  async console(tab) {
    await tab.type('SET 键 值', `EVAL "return redis.call('INCRBY', 'n', 6 * 7)" 0`);
    await tab.sees(SCREEN, '(integer) 42');
    await tab.driver.type('HGETA\t');
    await tab.sees(SCREEN, 'HGETALL key');
    await tab.type('nothing', 'GET n');
    await tab.sees('.steps-title', 'GET n');
    await tab.driver.reload();
    await tab.sees('.key-row code', '键');
    await tab.sees(SCREEN, '"42"');
    await tab.shoot('console');
  },

  async structures(tab) {
    for (const { id, command } of STRUCTURES) {
      await tab.click('.header .lucide-lightbulb');
      await tab.click(`.menu [data-example=${id}]`);
      await tab.sees('.steps-title', command);
      await tab.press('PageDown');
      await tab.sees('#stage [data-diagram] text');
      await tab.shoot(id);
    }
  },

  async views(tab) {
    await tab.type('DEBUG POPULATE 500', 'SET a 1 EX 900', 'BGSAVE', 'EVAL "return 1" 0', 'GET a');
    await tab.sees('.steps-title', 'GET a');
    for (const [
      view,
      {
        title: { en: name },
      },
    ] of Object.entries(VIEWS).filter(([, { whole }]) => !whole)) {
      await tab.openView(name);
      await tab.sees(`#stage [data-view=${view}]`);
      await tab.shoot(`view-${view}`);
    }
  },

  async lesson(tab) {
    await tab.open(`#${LESSON}`);
    await tab.sees('.lesson-count', '3 of');
    await tab.shoot('lesson');
    await tab.button('Still two');
    await tab.sees('.lesson [data-verdict=right]');
  },

  async phone(tab) {
    await tab.driver.resize({ width: 390, height: 844 });
    for (const [name, link] of Object.entries({ step: REHASH, lesson: LESSON })) {
      await tab.open(`#${link}`);
      await tab.sees(name === 'step' ? '.steps-title' : '.lesson-count');
      for (const part of ['#stage [data-diagram]', '.caption-bar', '[aria-label=Step]'])
        await tab.shows(part);
      await tab.shoot(`phone-${name}`);
    }
  },

  async presenting(tab) {
    await tab.open(`#${REHASH}`);
    await tab.sees('.caption-bar', 'Add “elder” to bucket 3');
    await tab.press('F8');
    await tab.shows('.spare-console');
    await tab.press('PageDown');
    await tab.sees('.player-place', '6 / 9');
    await tab.shoot('presenting');
  },

  async lab(tab) {
    await tab.button('Labs');
    await tab.click('[data-lab=breakdown]');
    await tab.button('To the end');
    await tab.sees('#stage [data-view=lab][data-running=false] [data-shape=load]');
    await tab.shoot('lab');
  },

  sentinel: (tab) => failover(tab, 'Sentinel', ['network', 'sentinel', 'backlog']),
  cluster: (tab) => failover(tab, 'Cluster', ['network', 'slots', 'gossip']),

  async sharing(tab) {
    await tab.open(`#${REHASH}`);
    await tab.sees('.caption-bar', 'Add “elder” to bucket 3');
    await tab.button('Share');
    await tab.button('PNG');
    expect((await tab.downloaded('.png')).length).toBeGreaterThan(20_000);
    await tab.button('SVG');
    expect((await tab.downloaded('.svg')).toString()).toContain('elder');
    await tab.shoot('share');
    const link = await tab.run(() => document.querySelector<HTMLInputElement>('[aria-label=Link]')!.value);
    await tab.press('Escape');
    await tab.button('New run');
    await tab.sees('#stage [data-view=inside]');
    await tab.open(new URL(link).hash);
    await tab.sees('.caption-bar', 'Add “elder” to bucket 3');
  },

  async replay(tab, chromium) {
    const saved = await savedIn(chromium, tab.url);
    expect(saved.match(/"reply"/g)!.length).toBeGreaterThan(13);
    await tab.drop(saved);
    await tab.sees(SCREEN, '"end"');
    expect(await tab.texts('[data-banner=diverged]')).toEqual([]);
    // The last line is named only if every line before it has its saved hash.
    await tab.drop(saved.replace(/("text": "ECHO end".*"reply": ")\w+/, '$1ffffffff'));
    await tab.sees('[data-banner=diverged]', '“ECHO end”');
  },
};
