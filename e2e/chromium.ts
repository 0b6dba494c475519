import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The one in `REDSCOPE_CHROMIUM`, or else on `PATH`. Undefined leaves the choice to Playwright. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.REDSCOPE_CHROMIUM || candidates.find((path) => existsSync(path));
}
