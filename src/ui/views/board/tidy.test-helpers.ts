import { expect } from 'vitest';
import { type Drawing, type Size, spansWidth } from '../../kit/drawing/shapes';

/** The stage and a phone, in both languages. */
export const ROOMS = ['en', 'zh'].flatMap((language) =>
  [
    { width: 740, height: 230 },
    { width: 360, height: 300 },
  ].map((size) => ({ ...size, squeeze: 0, details: false, language })),
);

/** The drawing fits the room with its headline whole, and no label leaves the room or touches another. */
export function expectTidy({ width, height, items }: Drawing, room: Size): void {
  expect(width).toBeLessThanOrEqual(room.width);
  expect(height).toBeLessThanOrEqual(room.height);
  expect(items.find(({ id }) => id === 'headline')?.title).toBeUndefined();
  const labels = items.flatMap((item) =>
    item.labels.flatMap(({ x, y, anchor, spans }) => {
      const size = spansWidth(spans);
      const left = item.x + x - { start: 0, middle: size / 2, end: size }[anchor];
      const text = spans.map((span) => span.text).join('');
      return size > 0 ? { text, left, right: left + size, y: item.y + y } : [];
    }),
  );
  const outside = labels.filter(({ left, right, y }) => left < -1 || right > width + 1 || y + 5 > height);
  const touching = labels.filter((a) =>
    labels.some((b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 12),
  );
  expect([...outside, ...touching].map(({ text }) => text)).toEqual([]);
}
