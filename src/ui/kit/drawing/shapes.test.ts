import { expect, test } from 'vitest';
import { box, enclose, withOwnIds } from './shapes';

const RECT = { x: 0, y: 0, width: 50, height: 50 };

test('a box in the place of another has its own ID', () => {
  expect(box('b', box('a', RECT, 'plain', []), 'plain', []).id).toBe('b');
});

test('repeated IDs are told apart, whatever else the layout has named its shapes', () => {
  const ids = ['a', 'a', 'a#2', 'b', 'a'];
  const { items, links } = withOwnIds(
    enclose(
      ids.map((id) => box(id, RECT, 'plain', [])),
      ids.map((id) => ({ id, points: [[0, 0]] })),
    ),
  );
  for (const shapes of [items, links])
    expect(shapes.map(({ id }) => id)).toEqual(['a', 'a#3', 'a#2', 'b', 'a#4']);
});
