/// <reference types="vite/types/importMeta.d.ts" />

/** Each is a download of its own. */
const FILES = import.meta.glob<string>('./*.md', { query: '?raw', import: 'default' });

export async function lessonText(id: string, language: string): Promise<string | null> {
  return (await FILES[`./${id}.${language}.md`]?.()) ?? null;
}
