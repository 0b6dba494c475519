import { expect, test } from 'vitest';
import { box } from '../drawing/shapes';
import { between } from './tween';

const item = (id, x, width = 20) => box(id, { x, y: 0, width, height: 20 }, 'plain', []);
const link = (end) => ({
  id: 'link',
  points: [
    [0, 0],
    [end, 0],
  ],
});
const from = { items: [item('moves', 0), item('stays', 50), item('goes', 80)], links: [link(0)] };
const to = { items: [item('moves', 100, 60), item('stays', 50), item('comes', 80)], links: [link(100)] };

test('an item glides and grows, and its link keeps up with it', () => {
  const { items, links } = between(from, to, 0.25);
  expect(items.find(({ id }) => id === 'moves')).toMatchObject({ x: 25, width: 30, cells: [{ width: 30 }] });
  expect(links[0].points[1]).toEqual([25, 0]);
});

test('what stays is not drawn again, what goes fades out and what comes fades in', () => {
  const { items } = between(from, to, 0.25);
  expect(items).toContain(to.items[1]);
  expect(items.find(({ id }) => id === 'goes')).toMatchObject({ leaving: true, opacity: 0.5 });
  expect(items.find(({ id }) => id === 'comes').opacity).toBeLessThan(0.25);
  expect(between(from, to, 1)).toBe(to);
});
