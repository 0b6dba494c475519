import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';

/** Serves `lesson.md?raw&front-matter` without its body, so that the catalogue stays small. */
export function lessonFrontMatter(): Plugin {
  return {
    name: 'lesson-front-matter',
    enforce: 'pre',
    async load(id) {
      const [file, query] = id.split('?');
      if (!new URLSearchParams(query).has('front-matter')) return null;
      this.addWatchFile(file!);
      const [head] = /^---[^]*?^---/m.exec(await readFile(file!, 'utf8')) ?? [''];
      return `export default ${JSON.stringify(head)};`;
    },
  };
}
