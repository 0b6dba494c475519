import { readdirSync, readFileSync } from 'node:fs';
import { MESSAGES } from '../src/world/console/messages';

const root = new URL('../', import.meta.url);

export function texts(folder: string, ending: string): string[] {
  return readdirSync(new URL(folder, root), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(new URL(`${folder}/${name}`, root), 'utf8'));
}

/** How the world begins to speak of an exception that it did not expect. */
export const INTERNAL_ERROR = MESSAGES.internalError('').en.split(':')[0]!;
