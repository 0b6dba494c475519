/** Presents lessons by PageDown alone. `REDSCOPE_ALL_LESSONS=1` takes every one, in both languages. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { lessonPath, UNITS } from '../src/lessons/units';
import { clickThrough, presentLesson } from './clicker';

const IDS = UNITS.flatMap((unit) => unit.lessons);

/** One lesson for each language. It changes whenever a lesson does, and the same files always pick the same one. */
function shareOf(language: string): string[] {
  if (process.env.REDSCOPE_ALL_LESSONS) return IDS;
  const hash = createHash('sha256');
  for (const id of IDS) hash.update(readFileSync(`src/lessons/${lessonPath(id, language)}`));
  return [IDS[hash.digest().readUInt32BE() % IDS.length]!];
}

test.use({ storageState: { cookies: [], origins: [] }, reducedMotion: 'reduce' });
test.describe.configure({ mode: 'parallel' });

for (const language of ['en', 'zh']) {
  test.describe(language, () => {
    test.use({ locale: language });

    for (const id of shareOf(language)) {
      test(`a clicker presents ${id} with nothing cut off or too small`, async ({ page }) => {
        test.slow();
        await presentLesson(page, id);
        expect(await clickThrough(page)).toEqual([]);
      });
    }
  });
}
