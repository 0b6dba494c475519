import * as v from 'valibot';
import { expect, test } from 'vitest';
import { Course } from '../../../state/lesson-place';
import { classesOf, moved, readyCourses, without } from './plan';

const plain = { title: '', lessons: ['a', 'b', 'c', 'd'].map((id) => ({ id })) };
const cut = (...sizes) => ({ ...plain, classes: sizes.map((size) => ({ title: '', minutes: 90, size })) });
const ids = ({ lessons }) => lessons.map(({ id }) => id).join('');
const plan = (course) => classesOf(course).map(ids).join(' ');

test('a course with no classes is one list', () => {
  expect([moved(plain, 1, 1), moved(plain, 1, -1), without(plain, 1)].map(ids)).toEqual([
    'acbd',
    'bacd',
    'acd',
  ]);
  expect(classesOf(without(plain, 1))).toEqual([]);
});

test('a lesson moves within its class, and then into the next', () => {
  expect(plan(moved(cut(2, 2), 0, 1))).toBe('ba cd');
  expect(plan(moved(cut(2, 2), 1, 1))).toBe('a bcd');
  expect(plan(moved(cut(2, 2), 2, -1))).toBe('abc d');
});

test('a class goes with its last lesson', () => {
  expect(plan(without(cut(2, 2), 1))).toBe('a cd');
  expect(plan(without(cut(1, 3), 0))).toBe('bcd');
});

test('sizes that do not add up lose no lesson', () => {
  expect([cut(1, 1), cut(3, 9)].map(plan)).toEqual(['a bcd', 'abc d']);
});

test.each(['en', 'zh'])('a ready course in %s survives a link or the storage whole', (language) => {
  for (const { course } of readyCourses(language)) expect(v.parse(Course, course)).toEqual(course);
});
