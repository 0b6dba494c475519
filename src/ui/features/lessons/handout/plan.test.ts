import { expect, test } from 'vitest';
import { lessonText } from '../../../../lessons/files';
import { Pacer } from '../../../../world/common/pacer';
import { openLesson } from '../../../../world/lessons/open';
import { asksForCode, sheetsOf, shotsOf, withoutRepeats } from './plan';

const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
const { lesson } = await openLesson(await lessonText('fsync', 'en'), pacer);
const sheets = sheetsOf(lesson);
const blocksIn = (pieces) => pieces.flatMap((piece) => piece.block ?? []);

test('every block is printed once, in order, and a question is the last thing on its sheet', () => {
  const printed = sheets.flatMap(({ pieces, question }) => [
    ...blocksIn(pieces),
    ...(question ? [question.block, ...blocksIn(question.sequel)] : []),
  ]);
  expect(printed).toEqual(lesson.pages.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind !== 'show')));
  expect(sheets.flatMap(({ pieces }) => blocksIn(pieces)).filter((block) => 'why' in block)).toEqual([]);
});

test('what a page says after its last question goes with the answers', () => {
  expect(blocksIn(sheets.at(-1).question.sequel).map(({ kind }) => kind)).toEqual(['remember']);
});

test('no picture on a question’s sheet is from after it, and those of its moment are masked', () => {
  for (const { pieces, question } of sheets) {
    const { before } = question.block;
    for (const { scene, open } of [...shotsOf([{ pieces }]), question.before]) {
      expect(scene.moment.line).toBeLessThanOrEqual(before.line);
      expect(open).toBe(scene.moment.line === before.line ? question.block : undefined);
    }
    expect(question.after.scene.moment).toEqual(question.block.after);
  }
});

test('only a challenge that is solved by an edit is printed with its code, and not its answer', () => {
  const { before, after, block } = sheets.at(-1).question;
  const edit = { ...block, script: ':lab race locks\n:lab edit "async function naive() {}"' };
  expect([{ ...before, open: edit }, before, after].map(asksForCode)).toEqual([true, false, false]);
});

test('a picture is not printed twice on one sheet', () => {
  const pieces = ['a', 'b', 'a', 'c'].map((shot) => ({ kind: 'picture', shot }));
  expect(withoutRepeats(pieces, (shot) => shot, 'c').map(({ shot }) => shot)).toEqual(['a', 'b']);
});
