import { expect, type Locator, type Page } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import { MODEL } from '../src/world/run/story';
import { button, drawn, ready } from './helpers';

/** Starts a new run of this topology, by its name in the header, and waits for its picture. */
export async function chooseTopology(page: Page, name: 'Replicas' | 'Sentinel' | 'Cluster'): Promise<void> {
  const choice = page.getByRole('group', { name: 'Topology' }).getByRole('button', { name });
  await choice.click();
  await expect(choice).toHaveAttribute('aria-pressed', 'true');
  await expect(node(page, 6379)).toBeVisible();
}

/** Who wins an election hangs on the seed and on the instant of a fault, so this run has a fixed seed and a held clock. */
export async function openTopology(
  page: Page,
  topology: 'sentinel' | 'cluster',
  ...typed: string[]
): Promise<void> {
  const profile = { release: '7.0.15', quantum: 8, longDoubleBits: 64 };
  const header = { format: 1, model: MODEL, seed: 42, startDate: 1_704_067_200_000, profile, topology };
  const lines = typed.map((text) => ({ at: 0, client: 1, text }));
  await page.goto(`/#${writeLink({ redscope: 1, run: { header, lines, now: 1_000_000 } })}`);
  await ready(page);
  await expect(page.locator('.clock')).toHaveAttribute('data-hold', /./);
  await expect(node(page, 6379)).toBeVisible();
}

export function node(page: Page, site: number | string): Locator {
  return drawn(page, { site });
}

/** Clicks a node, and then a button on its card. */
export async function onNode(page: Page, port: number, action: string): Promise<void> {
  await node(page, port).click();
  await page.getByRole('dialog').getByRole('button', { name: action, exact: true }).first().click();
}

/** Presses Step until the player stands on one of this kind. Returns each row of the list on the way. */
export async function stepToEvent(page: Page, kind: string): Promise<string[]> {
  const current = page.locator('.events-panel [data-when=current]');
  const seen = [await current.innerText()];
  while ((await current.getAttribute('data-event')) !== kind) {
    await button(page, 'Step').click();
    await expect(current, `no ${kind} event`).not.toHaveText(seen.at(-1)!, { useInnerText: true });
    seen.push(await current.innerText());
  }
  return seen;
}
