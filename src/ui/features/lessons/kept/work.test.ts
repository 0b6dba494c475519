import { expect, it } from 'vitest';
import { handInFile, handInOf, mergeWorks } from './work';

const work = (student, answers, edition = 'a') => ({
  redscopeHandIn: 1,
  assignment: 'x',
  student,
  sheets: [{ lesson: 0, edition, questions: 2, answers }],
});
const answersAfter = (...all) => mergeWorks(all.map((answer) => work('Li', [answer])))[0].sheets[0].answers;

it('keeps the first answer, and a hint only if it came before', () => {
  const route = { from: 0, lines: [], now: 0 };
  const at = (answer) => ({ question: 0, ...answer });
  expect(answersAfter(at({ guess: '1' }), at({ guess: '2' }))).toEqual([at({ guess: '1' })]);
  expect(answersAfter(at({ gaveUp: true }), at({ route }))).toEqual([at({ gaveUp: true })]);
  expect(answersAfter(at({ hinted: true }), at({ route }))).toEqual([at({ hinted: true, route })]);
  expect(answersAfter(at({ route }), at({ hinted: true }))).toEqual([at({ route })]);
});

it('keeps students apart, but not spellings of one', () => {
  const merged = mergeWorks([
    work('Li Ming', []),
    work('Wu', []),
    work('ｌｉming', [{ question: 1, guess: '1' }]),
  ]);
  expect(merged).toEqual([work('Li Ming', [{ question: 1, guess: '1' }]), work('Wu', [])]);
});

it('hands in the newest edition of a lesson, under a name that any disk takes', () => {
  const [merged] = mergeWorks([work('张 三', [], 'a'), work('张三', [], 'b')]);
  expect(handInOf(merged).sheets).toMatchObject([{ edition: 'b' }]);
  expect(handInFile(merged, 'Week 1/2: dicts').name).toBe('张-三-Week-1-2-dicts.json');
});
