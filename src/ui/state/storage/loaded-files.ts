import type { RunLine } from '../../../world/api';

/** The hashes of the files that these lines load. */
export function loadedFiles(lines: readonly RunLine[]): string[] {
  return [...new Set(lines.flatMap(({ text }) => /^:load\s+([\da-f]+)/i.exec(text)?.[1] ?? []))];
}
