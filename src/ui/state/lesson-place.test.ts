import * as v from 'valibot';
import { expect, test } from 'vitest';
import { LessonPlace, MAX_COURSE, MAX_TEXT } from './lesson-place';

test.each([
  { kind: 'lesson', source: { id: 'dicts' }, page: 1, beat: 2, guesses: [['1.0', '5']], solved: ['4.0'] },
  { kind: 'lesson', source: { text: '---\ntitle: Mine\n---' } },
  { kind: 'course', course: { title: 'Week 1', lessons: [{ id: 'types' }, { text: '' }] } },
])('the places in links that have been sent stay valid: %#', (place) => {
  expect(v.parse(LessonPlace, place)).toEqual(place);
});

test.each([
  null,
  { kind: 'lesson', source: { id: '../types' } },
  { kind: 'lesson', source: { id: 'types' }, page: -1 },
  { kind: 'lesson', source: { id: 'types' }, guesses: [['__proto__', '1']] },
  { kind: 'lesson', source: { text: 'x'.repeat(MAX_TEXT + 1) } },
  { kind: 'course', course: { title: '', lessons: Array(MAX_COURSE + 1).fill({ id: 'types' }) } },
])('a damaged or oversized place is refused: %#', (place) => {
  expect(v.is(LessonPlace, place)).toBe(false);
});
