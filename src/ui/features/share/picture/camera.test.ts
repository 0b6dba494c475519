import { expect, test } from 'vitest';
import { steadyViews } from './camera';

const ROOM = { width: 1000, height: 400 };
const box = (x, width, height = 200) => ({ x, y: 0, width, height });

test('steps of about one size share the view that holds them all', () => {
  const all = box(-20, 820, 230);
  expect(steadyViews([box(0, 700), box(-20, 760, 230), box(0, 800)], ROOM)).toEqual([all, all, all]);
});

test('a much larger picture does not shrink the others', () => {
  const boxes = [box(0, 500), box(0, 500), box(0, 3000), box(0, 500)];
  expect(steadyViews(boxes, ROOM)).toEqual(boxes);
});
