import { expect, test } from 'vitest';
import { openLesson } from '../src/world/lessons/open';
import { Pacer } from '../src/world/common/pacer';
import { Dice, mutate, seeds } from './mutate';
import { INTERNAL_ERROR, texts } from './support';

const LESSONS = texts('src/lessons', '.md');
/** The front matter, a block that is not a script, or a query in the text. */
const SYNTAX = /^---\n[^]*?\n---$|^```(?!run|setup)[a-z][^]*?\n```$|\{\{.*?\}\}/gm;
const PARTS = LESSONS.flatMap((lesson) => lesson.match(SYNTAX));

test.for(seeds)('a spoilt lesson opens, or names lines that it has (seed %i)', async (seed) => {
  const dice = new Dice(seed);
  let refused = 0;
  for (let round = 0; round < 40; round++) {
    const text = dice
      .pick(LESSONS)
      .replace(SYNTAX, (part, at) => (dice.chance(at === 0 ? 0.1 : 0.3) ? mutate(dice, part, PARTS) : part));
    let time = 0;
    const pacer = new Pacer({
      now: () => time++,
      async pause() {
        if (time > 500) pacer.stop();
      },
    });
    const { problems = [] } = await pacer.task(() => openLesson(text, pacer));
    for (const { line, message: why } of problems) {
      expect(why.en, text).not.toContain(INTERNAL_ERROR);
      expect(line, text).toBeGreaterThanOrEqual(1);
      expect(line, text).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    }
    if (problems.length > 0) refused++;
  }
  expect(refused).toBeGreaterThan(10);
});
