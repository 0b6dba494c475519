import { spansWidth } from '../../kit/drawing/shapes';

/** A presented stage, and a phone. */
const ROOMS = [
  { width: 740, height: 230, squeeze: 0 },
  { width: 360, height: 300, squeeze: 0 },
];

export const CASES = ROOMS.flatMap((room) =>
  ['en', 'zh'].map((language) => ({ ...room, language, details: false })),
);

function overlap(a, b) {
  const shared = (at, length) => Math.min(a[at] + a[length], b[at] + b[length]) - Math.max(a[at], b[at]);
  return Math.min(shared('x', 'width'), shared('y', 'height')) > 0.5;
}

/** What keeps a drawing from being read in a room: its size, a missing headline, and labels that collide or stick out. */
export function faultsOf({ items, width, height }, room) {
  const found = [];
  if (width > room.width + 0.1 || height > room.height + 0.1)
    found.push(`${width} by ${height} is too large`);
  if (items.filter(({ data }) => data?.kind === 'headline').length !== 1) found.push('not one headline');
  if (new Set(items.map(({ id }) => id)).size < items.length) found.push('an ID is there twice');
  const labels = items.flatMap((item) =>
    item.labels.map(({ x, y, anchor, spans }) => {
      const length = spansWidth(spans);
      const left = item.x + x - length * { start: 0, middle: 0.5, end: 1 }[anchor];
      return {
        x: left,
        y: item.y + y - 5,
        width: length,
        height: 10,
        text: spans.map((span) => span.text).join(''),
      };
    }),
  );
  labels.forEach((a, at) => {
    const inside =
      a.x >= -0.5 && a.x + a.width <= width + 0.5 && a.y >= -0.5 && a.y + a.height <= height + 0.5;
    if (!inside) found.push(`"${a.text}" sticks out`);
    for (const b of labels.slice(at + 1)) if (overlap(a, b)) found.push(`"${a.text}" overlaps "${b.text}"`);
  });
  return found;
}

export const ofKind = ({ items }, kind) => items.filter(({ data }) => data?.kind === kind);
export const headlineOf = (drawing) => ofKind(drawing, 'headline')[0].labels[0].spans[0].text;
