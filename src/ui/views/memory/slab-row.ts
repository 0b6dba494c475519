/** One size class as a row of slabs, with every region drawn as in use or free. */
import type { SizeClassFrame, SlabFrame } from '../../../world/api';
import { address, byteSize, count } from '../../kit/drawing/format';
import {
  box,
  type Cell,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
} from '../../kit/drawing/shapes';
import { backdrop, bar, label, percent, words } from '../board/marks';
import { memoryText } from './text';

export const GUTTER = 84;
/** The room under a row, in which a move's arrow runs. */
export const ROW_GAP = 12;
/** What moves is drawn at least this large, however small its region. */
const LEAST_MARK = 9;
const SLAB = { gap: 5, padding: 2.5 };

export const isMoving = ({ from, to }: SlabFrame): boolean => from !== undefined || to !== undefined;

/** The first `most`, among which are all that are `wanted`, in their own order. */
export function keep<T>(all: T[], most: number, wanted: (each: T) => boolean): T[] {
  const kept = new Set([...new Set([...all.filter(wanted), ...all])].slice(0, most));
  return all.filter((each) => kept.has(each));
}

function gridOf(regions: number, height: number): { columns: number; side: number } {
  const rows = Math.min(regions, 2 ** Math.ceil(Math.log2(regions) / 2));
  return { columns: Math.ceil(regions / rows), side: Math.min(20, (height - 2 * SLAB.padding) / rows) };
}

/** A move that took the last region out of a slab has freed it, so the frame has only the move's other end. */
export const hasEmptied = ({ slabs }: SizeClassFrame): boolean =>
  slabs.some(isMoving) && slabs.every(({ from }) => from === undefined);

export function layoutClass(
  group: SizeClassFrame,
  { y, width, height }: Rect,
  { language, details }: Options,
  onlyMoving = false,
): Drawing {
  const text = memoryText[language];
  const { columns, side } = gridOf(group.regionsPerSlab, height);
  const size = {
    width: columns * side + 2 * SLAB.padding,
    height: Math.ceil(group.regionsPerSlab / columns) * side + 2 * SLAB.padding,
  };
  const pitch = size.width + SLAB.gap;
  const emptied = hasEmptied(group);
  const room = Math.floor((width - GUTTER - 44) / pitch) - Number(emptied);
  const stride = Math.max(1, group.slabs.length / room);
  const spread = new Set(Array.from({ length: room }, (_, index) => Math.floor(index * stride)));
  const slabs = keep(
    group.slabs.filter((slab, index) => (!onlyMoving && spread.has(index)) || isMoving(slab)),
    room,
    isMoving,
  );
  const seam = side >= 5 ? 1 : 0.3;
  const cell = (region: number, run: number, tone: Cell['tone']): Cell =>
    bar(
      SLAB.padding + (region % columns) * side + seam / 2,
      SLAB.padding + Math.floor(region / columns) * side + seam / 2,
      run * side - seam,
      side - seam,
      tone,
    );
  // Tiny regions that are side by side share a cell, since a slab has up to 512.
  const pattern = side >= 5 ? /1/g : /1+/g;
  const usedCells = (regions: string): Cell[] =>
    Array.from({ length: Math.ceil(regions.length / columns) }, (_, row) =>
      [...regions.slice(row * columns, (row + 1) * columns).matchAll(pattern)].map((run) =>
        cell(row * columns + run.index, run[0].length, 'structure'),
      ),
    ).flat();

  const ends: Partial<Record<'from' | 'to', Point>> = {};
  const items = slabs.map((slab, index): Item => {
    const x = GUTTER + index * pitch;
    const moved = (['from', 'to'] as const).flatMap((end) => {
      const region = slab[end];
      if (region === undefined) return [];
      const own = cell(region, 1, end === 'from' ? 'removed' : 'new');
      const mark = Math.max(own.width, LEAST_MARK);
      const spot = {
        ...own,
        // The place that was left is an outline, so that it is not counted as still in use.
        look: end === 'from' ? undefined : own.look,
        x: clamp(own.x - (mark - own.width) / 2, 0, size.width - mark),
        y: clamp(own.y - (mark - own.height) / 2, 0, size.height - mark),
        width: mark,
        height: mark,
      };
      ends[end] = [x + spot.x + spot.width / 2, y + spot.y + spot.height / 2];
      return [spot];
    });
    const place = details
      ? `${address({ address: slab.address, size: group.size, allocated: group.size })} · `
      : '';
    return {
      id: `slab ${slab.address}`,
      x,
      y,
      ...size,
      cells: [
        { x: 0, y: 0, ...size, tone: isMoving(slab) ? 'visited' : 'muted' },
        ...usedCells(slab.regions),
        ...moved,
      ],
      labels: [],
      title: place + text.slabTitle(slab.used, group.regionsPerSlab),
      data: {
        slab: group.size,
        used: slab.used,
        move: slab.from !== undefined ? 'from' : slab.to !== undefined ? 'to' : undefined,
      },
    };
  });
  if (emptied) {
    const x = GUTTER + slabs.length * pitch;
    const lines = size.width < 40 ? [] : [[words(text.emptied, 'title', 'removed')]];
    items.push({ ...box('emptied', { x, y, ...size }, 'removed', lines), data: { move: 'from', used: 0 } });
    ends.from = [x + size.width / 2, y];
  }
  const end = GUTTER + items.length * pitch;
  const rest = group.slabCount - slabs.length;
  const share = group.usedRegions / (group.slabCount * group.regionsPerSlab);
  items.push(
    backdrop(
      `class ${group.size}`,
      { x: 0, y, width: onlyMoving ? end + 30 : width, height },
      [],
      [
        label(0, 8, 'start', words(byteSize(group.size), 'strong')),
        label(0, 24, 'start', words(text.slabs(group.slabCount))),
        label(
          0,
          39,
          'start',
          words(
            text.full(percent(share)),
            'note',
            share < 0.6 && group.slabCount > 1 ? 'removed' : undefined,
          ),
        ),
        ...(rest > 0 ? [label(end, size.height / 2, 'start', words(`+${count(rest)}`, 'small'))] : []),
      ],
      { class: group.size, slabs: group.slabCount },
    ),
  );
  const { from, to } = ends;
  const under = y + size.height + ROW_GAP - 1;
  const links: Link[] =
    from && to
      ? [
          {
            id: 'move',
            tone: 'new',
            points: [
              [from[0], y + size.height],
              [from[0], under],
              [to[0], under],
              [to[0], y + size.height],
            ],
          },
        ]
      : [];
  return enclose(items, links);
}
