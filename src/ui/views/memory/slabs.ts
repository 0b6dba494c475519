/** A row of slabs for each size class, with every region drawn as in use or free. */
import type { MemoryFrame, SizeClassFrame, SlabFrame } from '../../../world/api';
import { address, byteSize, count } from '../../kit/drawing/format';
import {
  type Cell,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
} from '../../kit/drawing/shapes';
import { backdrop, bar, label, notice, percent, words } from '../board/marks';
import { memoryText } from './text';

const HEADING = 22;
const GUTTER = 84;
const ROW = { least: 60, most: 96, gap: 12 };
const SLAB = { gap: 5, padding: 2.5 };

const isMoving = ({ from, to }: SlabFrame): boolean => from !== undefined || to !== undefined;

/** The first `most`, among which are all that are `wanted`, in their own order. */
function keep<T>(all: T[], most: number, wanted: (each: T) => boolean): T[] {
  const kept = new Set([...new Set([...all.filter(wanted), ...all])].slice(0, most));
  return all.filter((each) => kept.has(each));
}

function gridOf(regions: number, height: number): { columns: number; side: number } {
  const rows = Math.min(regions, 2 ** Math.ceil(Math.log2(regions) / 2));
  return { columns: Math.ceil(regions / rows), side: Math.min(20, (height - 2 * SLAB.padding) / rows) };
}

function layoutClass(
  group: SizeClassFrame,
  { y, width, height }: Rect,
  { language, details }: Options,
): Drawing {
  const text = memoryText[language];
  const { columns, side } = gridOf(group.regionsPerSlab, height);
  const size = {
    width: columns * side + 2 * SLAB.padding,
    height: Math.ceil(group.regionsPerSlab / columns) * side + 2 * SLAB.padding,
  };
  const pitch = size.width + SLAB.gap;
  const room = Math.floor((width - GUTTER - 44) / pitch);
  const stride = Math.max(1, group.slabs.length / room);
  const spread = new Set(Array.from({ length: room }, (_, index) => Math.floor(index * stride)));
  const slabs = keep(
    group.slabs.filter((slab, index) => spread.has(index) || isMoving(slab)),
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
      const spot = cell(region, 1, end === 'from' ? 'removed' : 'new');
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
  const rest = group.slabCount - slabs.length;
  const share = group.usedRegions / (group.slabCount * group.regionsPerSlab);
  items.push(
    backdrop(
      `class ${group.size}`,
      { x: 0, y, width, height },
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
        ...(rest > 0
          ? [
              label(
                GUTTER + slabs.length * pitch,
                size.height / 2,
                'start',
                words(`+${count(rest)}`, 'small'),
              ),
            ]
          : []),
      ],
      { class: group.size, slabs: group.slabCount },
    ),
  );
  const { from, to } = ends;
  const under = y + size.height + ROW.gap - 1;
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

const pagesOf = ({ slabCount, pagesPerSlab }: SizeClassFrame): number => slabCount * pagesPerSlab;

/** Those with most pages first. A lone slab's holes cannot be closed, and an empty server has several such. */
function heaviestOf({ classes }: MemoryFrame): SizeClassFrame[] {
  const several = classes.filter(({ slabCount }) => slabCount > 1);
  return (several.length > 1 ? several : classes).toSorted((a, b) => pagesOf(b) - pagesOf(a));
}

export function slabsHeadline(frame: MemoryFrame, { language }: Options): string {
  const { says } = memoryText[language];
  const [group] = heaviestOf(frame);
  if (!group) return says.noKeys;
  if (frame.classes.some(({ slabs }) => slabs.some(isMoving))) return says.move;
  const share = 1 - group.usedRegions / (group.slabCount * group.regionsPerSlab);
  return says.holes(percent(share), byteSize(group.size));
}

export function layoutSlabs(frame: MemoryFrame, options: Options): Drawing {
  const { width, height, language, details } = options;
  const text = memoryText[language];
  const whole = { x: 0, y: 0, width, height };
  if (frame.classes.length === 0) return enclose([notice('slabs', whole, text.noSlabs)], []);
  const most = details ? Math.floor((height - HEADING) / ROW.least) : 2;
  const classes = keep(heaviestOf(frame), most, ({ slabs }) => slabs.some(isMoving));
  if (details) classes.sort((a, b) => a.size - b.size);
  const pitch = Math.min(ROW.most, (height - HEADING) / classes.length);
  const rows = classes.map((group, index) =>
    layoutClass(group, { x: 0, y: HEADING + index * pitch, width, height: pitch - ROW.gap }, options),
  );
  const { defrag, holes } = frame;
  const title =
    classes.length < frame.classes.length
      ? text.classes(classes.length, frame.classes.length)
      : text.allClasses;
  const heading = backdrop(
    'heading',
    whole,
    [],
    [
      label(0, 8, 'start', words(title)),
      ...(details
        ? [
            label(
              width,
              8,
              'end',
              words(`${text.holes} `),
              words(byteSize(holes), 'strong', 'removed'),
              words(` · ${defrag.enabled ? text.defragOn(defrag.hits) : text.defragOff}`),
            ),
          ]
        : []),
    ],
    { holes: holes },
  );
  return enclose(
    [heading, ...rows.flatMap(({ items }) => items)],
    rows.flatMap(({ links }) => links),
  );
}
