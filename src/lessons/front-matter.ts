/// <reference types="vite/types/importMeta.d.ts" />

/** The top of every lesson, in one download. `front-matter-plugin.ts` cuts off the rest. */
export const FRONT_MATTER = import.meta.glob<string>(['./*.md', '../labs/*/lesson.*.md'], {
  query: '?raw&front-matter',
  import: 'default',
  eager: true,
});
