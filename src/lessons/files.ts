/// <reference types="vite/types/importMeta.d.ts" />
import { lessonPath } from './units';

/** Each is a download of its own. */
const FILES = import.meta.glob<string>(['./*.md', '../labs/*/lesson.*.md'], {
  query: '?raw',
  import: 'default',
});

export async function lessonText(id: string, language: string): Promise<string | null> {
  return (await FILES[lessonPath(id, language)]?.()) ?? null;
}
