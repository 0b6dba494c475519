import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { writeLink } from '../src/ui/features/share/link';
import { button } from './helpers';

/** The rehash example, at the step that adds `elder`. */
export const REHASH = readFileSync('src/ui/features/share/fixtures/link-1.txt', 'utf8').trim();

/** The third page of the lesson on dicts, which opens with a prediction. */
export const LESSON = writeLink({
  redscope: 1,
  lesson: { kind: 'lesson', source: { id: 'dicts' }, page: 2 },
});

export async function expectRehashStep(page: Pick<Page, 'locator'>): Promise<void> {
  await expect(page.locator('.caption-bar')).toContainText('Add “elder” to bucket 3');
  await expect(page.locator('#stage [data-part="keys"][data-kind="table"]')).toHaveCount(2);
}

export async function shareLink(page: Page): Promise<string> {
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}

/** The list is read once all is saved, so this also waits for the autosave. */
export async function expectRuns(page: Page, lastLines: string[]): Promise<void> {
  await button(page, 'Runs').click();
  await expect(page.locator('.run-list')).toHaveAttribute('aria-busy', 'false');
  await expect(page.locator('.run-row code')).toHaveText(lastLines);
  await page.keyboard.press('Escape');
}
