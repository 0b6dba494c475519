import { expect, it } from 'vitest';
import { EXAMPLES, lessonOf } from '.';
import { Pacer } from '../../../../world/common/pacer';
import { openLesson } from '../../../../world/lessons/open';
import { inDialect } from '../../../state/dialect';
import { versionsFor } from '../../../../lessons/share.test-helpers';

/** Which lines fail, and what the one on show reaches. */
async function play(example, version) {
  const played = [];
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  const opened = await openLesson(lessonOf(example, [version]), pacer, (each) => played.push(each), version);
  expect(opened.problems ?? [], version).toEqual([]);
  const [{ blocks }, ...more] = opened.lesson.pages;
  expect(more).toEqual([]);
  expect(blocks[0].show).toMatchObject({ view: example.view });
  const shown = played
    .filter(({ source }) => source > blocks[0].line && source < (blocks[1]?.line ?? Infinity))
    .map(({ entry }) => entry);
  const failed = played.filter(({ entry }) => entry.output.some(({ kind }) => kind === 'error'));
  return {
    failed: failed.map(({ entry }) => entry.input),
    landmarks: new Set(shown.flatMap(({ landmarks }) => landmarks.map(({ kind }) => kind))),
    stepped: shown.some(({ trace }) => trace !== null),
  };
}

it.each(EXAMPLES)(
  '$id is a sound lesson, and does on each version that it allows what it does on 7.0',
  async (example) => {
    const usual = await play(example, example.needs ?? '7.0');
    if (example.needs) return expect(usual).toMatchObject({ failed: [], stepped: true });
    for (const version of versionsFor(EXAMPLES.indexOf(example), 2).filter(
      (each) => !example.notOn?.includes(each),
    ))
      expect(await play(example, version), version).toEqual(usual);
  },
  60_000,
);

it('no two examples have one ID', () => {
  expect(new Set(EXAMPLES.map(({ id }) => id)).size).toBe(EXAMPLES.length);
});

it('settings are spelt so that both compared versions take them', () => {
  const line = 'CONFIG SET hash-max-listpack-entries 3 save ""';
  expect(inDialect(line, ['7.2', '6.2'])).toBe('CONFIG SET hash-max-ziplist-entries 3\nCONFIG SET save ""');
  expect(inDialect(line, ['7.0', undefined])).toBe(line);
});
