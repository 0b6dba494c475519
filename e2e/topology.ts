import { expect, type Locator, type Page } from '@playwright/test';
import { button, drawn } from './helpers';

/** Starts a new run of this topology, by its name in the header, and waits for its picture. */
export async function chooseTopology(page: Page, name: 'Replicas' | 'Sentinel' | 'Cluster'): Promise<void> {
  const choice = page.getByRole('group', { name: 'Topology' }).getByRole('button', { name });
  await choice.click();
  await expect(choice).toHaveAttribute('aria-pressed', 'true');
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

/** Presses Next event until the player stands on one of this kind. Returns each row of the list on the way. */
export async function stepToEvent(page: Page, kind: string): Promise<string[]> {
  const current = page.locator('.events-panel [data-when=current]');
  const seen = [await current.innerText()];
  while ((await current.getAttribute('data-event')) !== kind) {
    await button(page, 'Next event').click();
    await expect(current, `no ${kind} event`).not.toHaveText(seen.at(-1)!, { useInnerText: true });
    seen.push(await current.innerText());
  }
  return seen;
}
