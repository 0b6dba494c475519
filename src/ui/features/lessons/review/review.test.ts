import { expect, test, vi } from 'vitest';
import { Lessons } from '../../../../world/lessons/service';
import { Session } from '../../../../world/session';
import { noteGuess, predictionsOf } from '../guessing';
import { useProgress } from '../kept/progress';
import { drawInterview, drawMissed, missed } from './draw';

const SHIPPED = Array.from({ length: 30 }, (_, at) => `lesson-${at}`);
const lots = (seed) => () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const begun = (id) => ({ id, pages: 3, done: [0], finished: false });
const attempt = (lesson, outcome, at = 1) => ({ lesson, question: 'interview', outcome, at });
const lessonsOf = (asked) => asked.map(({ lesson }) => lesson);

test('a mock interview has ten different questions, begun lessons first and known ones last', () => {
  const progress = {
    lessons: SHIPPED.slice(0, 6).map(begun),
    attempts: [attempt('lesson-0', 'right'), attempt('lesson-1', 'partly')],
  };
  const [first, second] = [1, 2].map((seed) => lessonsOf(drawInterview(progress, SHIPPED, lots(seed))));
  expect(new Set(first).size).toBe(10);
  expect(first).toEqual(expect.arrayContaining(SHIPPED.slice(1, 6)));
  expect(first).not.toContain('lesson-0');
  expect(second).not.toEqual(first);
});

test('misses come back, the longest waiting first', () => {
  const attempts = [
    ...SHIPPED.slice(0, 12).map((id, at) => attempt(id, at % 2 ? 'wrong' : 'partly', 100 - at)),
    attempt('lesson-20', 'right'),
    attempt('lesson-21', 'gone'),
    attempt('unknown', 'wrong'),
  ];
  const progress = { lessons: [], attempts };
  expect(missed(progress, SHIPPED)).toHaveLength(12);
  expect(new Set(lessonsOf(drawMissed(progress, SHIPPED, lots(1))))).toEqual(new Set(SHIPPED.slice(2, 12)));
});

const host = { now: () => 0, pause: async () => {} };
const lessons = new Lessons(new Session(host), host);
const predict = (ask, run) =>
  `\`\`\`predict\nask: ${ask}\nrun: ${run}\nanswer: reply\notherwise: No.\n\`\`\``;
const open = async (...blocks) => (await lessons.open(['---\ntitle: T\n---', ...blocks].join('\n\n'))).lesson;
const names = (lesson) => predictionsOf(lesson).map(({ question }) => question);

test('a prediction keeps its stored name through new words, pages and questions', async () => {
  const before = names(await open(predict('One?', 'INCR a'), predict('Two?', 'INCR a')));
  expect(before).toEqual(['4a474507321e-0', '4a474507321e-1']);
  const edited = await open(
    predict('New?', 'INCR b'),
    '## 二',
    predict('一？', 'INCR a'),
    predict('二？', 'INCR a'),
  );
  expect(names(edited).slice(1)).toEqual(before);
});

test('only the first guess after a lesson opens counts', async () => {
  vi.stubGlobal('addEventListener', () => {});
  const lesson = await open(predict('One?', 'INCR a'));
  const [{ block }] = predictionsOf(lesson);
  const outcomes = () => useProgress.getState().attempts.map(({ outcome, guess }) => [outcome, guess]);
  const source = { id: 'types' };
  noteGuess(source, lesson, block, '7', false);
  noteGuess(source, lesson, block, '1', true);
  noteGuess({ text: 'own' }, lesson, block, '1', true);
  expect(outcomes()).toEqual([['wrong', '7']]);
  noteGuess({ id: 'types' }, lesson, block, '1', true);
  expect(outcomes()).toEqual([['right', '1']]);
});
