import type { Page } from '@playwright/test';

/** By its tab, if it has one, or else from the menu. */
export async function openView(page: Page, name: string): Promise<void> {
  const tab = page.getByRole('tab', { name, exact: true });
  if (await tab.isVisible()) return tab.click();
  await page.locator('.view-tabs .lucide-chevron-down').click();
  await page.locator('.view-menu .menu-item').getByText(name, { exact: true }).click();
}

/** From the cards or the menu in this area of the page. */
export async function chooseExample(page: Page, id: string, area: string): Promise<void> {
  const choice = page.locator(`[data-example="${id}"]`);
  const menu = page.locator(`${area} .button:has(.lucide-lightbulb)`);
  await choice.or(menu).first().waitFor();
  if ((await choice.count()) === 0) await menu.click();
  await choice.first().click();
  await page.locator('#stage:focus').waitFor();
}
