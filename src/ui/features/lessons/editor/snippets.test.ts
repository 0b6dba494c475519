import { expect, test } from 'vitest';
import { Pacer } from '../../../../world/common/pacer';
import { openLesson } from '../../../../world/lessons/open';
import { example, snippets } from './snippets';

test.each(['en', 'zh'] as const)('the example and every piece are sound in %s', async (language) => {
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  const pieces = Object.values(snippets(language)).map(
    (piece) => `---\ntitle: T\n---\n\nText.\n\n${piece}\n`,
  );
  for (const text of [example(language), ...pieces])
    expect(await openLesson(text, pacer), text).toMatchObject({ ok: true });
});
