import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The first of these that is on `PATH`. */
export function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The one in `REDSCOPE_CHROMIUM`, or else on `PATH`. Undefined leaves the choice to Playwright. */
export function findChromium(): string | undefined {
  return process.env.REDSCOPE_CHROMIUM || findProgram(NAMES);
}
