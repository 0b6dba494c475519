import type { SkiplistFrame, SkiplistNodeFrame } from '../../../world/api';
import { withoutGaps } from '../../kit/drawing/shapes';
import { around } from '../../kit/drawing/around';

/** Keeps the header and `most` nodes round the one in hand. Links to the others end in the gaps. */
export function narrow(frame: SkiplistFrame, most: number): SkiplistFrame {
  const [header, ...rest] = frame.columns;
  const nodes = withoutGaps(frame.columns);
  const inHand =
    nodes.findLast(({ mark }) => mark && mark !== 'visited') ??
    nodes.find(({ levels }) => levels.some(({ mark }) => mark === 'current'));
  const kept = around<SkiplistNodeFrame>(rest, most, (node) => node === inHand);
  if (kept === rest) return frame;
  const start = rest.findIndex((column) => kept.includes(column));
  const place = (id: string | null): string | null => {
    const at = rest.findIndex((column) => column.id === id);
    if (at < 0 || kept.includes(rest[at]!)) return id;
    return at < start ? 'before' : 'after';
  };
  const columns = [header!, ...kept].map((column) =>
    column.gap
      ? column
      : {
          ...column,
          backward: place(column.backward),
          levels: column.levels.map((level) => ({ ...level, to: place(level.to) })),
        },
  );
  // Their sum could no longer be read off the picture.
  return { ...frame, columns, hops: undefined };
}
