/** Seeded clicks and keys. REDSCOPE_SEEDS sets how many seeds run in each setting, and makes them longer. */
import { expect, type Page, test } from '@playwright/test';
import { Random } from '../src/engine/machine/random';
import { LABS } from '../src/labs/list';
import { UNITS } from '../src/lessons/units';
import { STRUCTURES } from '../src/ui/views/examples/library/structures';
import { writeLink } from '../src/ui/features/share/link';
import { SHORTCUTS } from '../src/ui/state/keymap';
import { paste, ready } from './helpers';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 1);
const MOVES = process.env.REDSCOPE_SEEDS ? 120 : 12;

const KEYS = [
  ...SHORTCUTS.flatMap(({ plain, typing }) => [...plain, ...typing]),
  ...'Escape Escape Escape ArrowUp ArrowDown Backspace + - 0 x 7'.split(' '),
];
const LINES = [
  ...STRUCTURES.flatMap(({ setup, command }) => [[...setup, command].join('\n')]),
  ...`FLUSHALL|SELECT 3|BGSAVE|BGREWRITEAOF|CONFIG SET appendonly yes|MULTI|EXEC|BLPOP q 1|SUBSCRIBE c|SHUTDOWN
    |EVAL "return redis.call('INCR', 'n')" 0|SET 键 值 PX 500|DEBUG POPULATE 2000|CONFIG SET maxmemory 1mb|nonsense
    |:wait 1s|:wait 6s|:crash|:restart|:powercut|:crash 6380|:pause 6379|:resume|:isolate 6379|:heal|:app
    |:add replica|:remove 6381|:traffic rate 50|:crowd 20|:disk full`.split(/\s*\|/),
];
const LESSONS = UNITS.flatMap(({ lessons }): readonly string[] => lessons);

const CONTROLS =
  'button, select, input, summary, [role=button], [role=tab], [role=slider], #stage [tabindex]';

const pick = <T>(random: Random, list: readonly T[]): T => list[random.below(list.length)]!;

async function inTopology(page: Page, index: number): Promise<void> {
  await page.locator('.topology-buttons button').nth(index).click();
  await page.locator('#stage [data-view=network]').waitFor();
}

async function withVersion(page: Page, random: Random, action: string): Promise<void> {
  await paste(page, `${pick(random, LINES.slice(0, STRUCTURES.length))}\n`);
  await page.locator('#version-menu').click();
  await page.locator(`[data-${action}="${pick(random, ['6.2', '7.2'])}"]`).click();
}

const SETTINGS: Record<string, (page: Page, random: Random) => Promise<unknown>> = {
  'one server': (page, random) => paste(page, `${pick(random, LINES)}\n`),
  replicas: (page) => inTopology(page, 1),
  Sentinel: (page) => inTopology(page, 2),
  Cluster: (page) => inTopology(page, 3),
  'another version': (page, random) => withVersion(page, random, 'switch'),
  'compare mode': (page, random) => withVersion(page, random, 'compare'),
  'a lab': async (page, random) => {
    await page.locator('.header-learn button').nth(1).click();
    await page.locator(`[data-lab="${pick(random, Object.keys(LABS))}"]`).click();
    await page.locator('#stage [data-view=lab]').waitFor();
  },
  'a lesson': async (page, random) => {
    const source = { id: pick(random, LESSONS) };
    await page.goto(`/#${writeLink({ redscope: 1, lesson: { kind: 'lesson', source, page: 0 } })}`);
    await page.locator('.lesson [data-place]').waitFor();
  },
};

/** A control that the pointer can reach, mostly outside the header, which would soon leave the setting. Never a link. */
function findControl([selector, chance, inHeader]: readonly [string, number, boolean]) {
  const reachable = [...document.querySelectorAll(selector)].flatMap((element) => {
    if (element.matches(':disabled') || (!inHeader && element.closest('.header'))) return [];
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width * (0.1 + 0.8 * ((chance * 97) % 1)), top + height / 2];
    const hit = document.elementFromPoint(x, y);
    return element.contains(hit) && !hit?.closest('a') ? [{ element, x, y }] : [];
  });
  const found = reachable[Math.floor(chance * reachable.length)];
  if (!found) return null;
  const { element, x, y } = found;
  const name = (element.ariaLabel ?? element.textContent).slice(0, 40);
  if (!(element instanceof HTMLSelectElement)) return { name, at: { x, y } };
  element.selectedIndex = Math.floor(((chance * 97) % 1) * element.length);
  element.dispatchEvent(new Event('change', { bubbles: true }));
  return { name: `${name}: ${element.value}`, at: null };
}

/** Returns what it did. */
async function move(page: Page, random: Random): Promise<string> {
  const kind = random.below(100);
  if (kind < 62) {
    const control = await page.evaluate(findControl, [CONTROLS, random.below(1e6) / 1e6, kind < 12] as const);
    if (control?.at) await page.mouse.click(control.at.x, control.at.y);
    return `click ${control?.name}`;
  }
  if (kind < 82) {
    const key = pick(random, KEYS);
    await page.keyboard.press(key);
    return `press ${key}`;
  }
  if (kind < 97) {
    const line = pick(random, LINES);
    await paste(page, `${line}\n`);
    return `enter ${line}`;
  }
  if (kind < 99) {
    const width = pick(random, [420, 950, 1280, 1280, 1920]);
    await page.setViewportSize({ width, height: 720 });
    return `resize to ${width}`;
  }
  await page.reload();
  return 'reload';
}

/** What is wrong with the page, if anything. */
function findFault(): string | null {
  const failure = document.querySelector(
    '[data-banner=crashed], [data-banner=unavailable], [data-undrawable]',
  );
  if (failure) return failure.textContent;
  const printed = document.querySelector('.xterm-rows')?.textContent ?? '';
  if (/internal error|内部错误/i.test(printed)) return printed;
  const stage = document.querySelector('#stage');
  if (!stage?.textContent) return 'blank stage';
  return /.{0,30}(\bNaN\b|\bundefined\b|\[object ).{0,30}/.exec(stage.textContent)?.[0] ?? null;
}

for (let seed = 1; seed <= SEEDS; seed++) {
  for (const [setting, enter] of Object.entries(SETTINGS)) {
    test(`random use of ${setting}, seed ${seed}`, async ({ page, context, baseURL }) => {
      test.setTimeout(60_000 + MOVES * 4000);
      const random = new Random(seed, setting);
      const [errors, moves]: [string[], string[]] = [[], []];
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('filechooser', () => {});
      await context.route(
        ({ origin }) => origin !== baseURL,
        (route) => {
          errors.push(`Asked for ${route.request().url()}`);
          return route.abort();
        },
      );
      await page.goto('/');
      await ready(page);
      await enter(page, random);

      while (moves.length < MOVES) {
        moves.push(await move(page, random));
        const message = `after:\n${moves.join('\n')}`;
        await expect.poll(() => page.evaluate(findFault), { message, intervals: [20, 100] }).toBeNull();
        expect(errors, message).toEqual([]);
      }
    });
  }
}
