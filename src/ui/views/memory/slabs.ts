/** Why memory stays: slabs that a few survivors hold, and the moves that empty them. */
import type { MemoryFrame, SizeClassFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import {
  type Cell,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import { backdrop, bar, isNarrow, label, notice, words } from '../board/marks';
import { GUTTER, hasEmptied, isMoving, keep, layoutClass, ROW_GAP } from './slab-row';
import { memoryText } from './text';

const HEADING = 22;
const ROW = { least: 60, most: 96 };
const HEIGHT = { main: 85, aside: 62 };
const TICK = { pitch: 8, height: 18 };

const pagesOf = ({ slabCount, pagesPerSlab }: SizeClassFrame): number => slabCount * pagesPerSlab;

/** Those with most pages first. A lone slab's holes cannot be closed, and an empty server has several such. */
function heaviestOf({ classes }: MemoryFrame): SizeClassFrame[] {
  const several = classes.filter(({ slabCount }) => slabCount > 1);
  return (several.length > 1 ? several : classes).toSorted((a, b) => pagesOf(b) - pagesOf(a));
}

const neededBy = ({ usedRegions, regionsPerSlab }: SizeClassFrame): number =>
  Math.ceil(usedRegions / regionsPerSlab);

const movingIn = ({ classes }: MemoryFrame): SizeClassFrame | undefined =>
  classes.find(({ slabs }) => slabs.some(isMoving));

export function slabsHeadline(frame: MemoryFrame, { language }: Options): string {
  const { says } = memoryText[language];
  const [group] = heaviestOf(frame);
  if (!group) return says.noKeys;
  const moving = movingIn(frame);
  if (moving) return hasEmptied(moving) ? says.emptied : says.move;
  const needed = neededBy(group);
  return needed < group.slabCount ? says.spare(group.slabCount, needed) : says.packed(needed);
}

/** Every slab of a class as a tick: those that its data would fill, and then the rest. */
function tally(group: SizeClassFrame, y: number, options: Options): Item {
  const text = memoryText[options.language];
  const x = isNarrow(options) ? 0 : GUTTER;
  const width = options.width - x;
  const needed = neededBy(group);
  const spare = group.slabCount - needed;
  const pitch = Math.min(TICK.pitch, width / group.slabCount);
  const ticks = (first: number, slabs: number, tone: Tone): Cell[] =>
    pitch < 2.5
      ? [bar(first * pitch, 0, slabs * pitch, TICK.height, tone)]
      : Array.from({ length: slabs }, (_, index) =>
          bar((first + index) * pitch, 0, pitch - 1, TICK.height, tone),
        );
  return backdrop(
    'tally',
    { x, y, width, height: TICK.height + 18 },
    [...ticks(0, needed, 'structure'), ...ticks(needed, spare, 'visited')],
    [
      label(
        0,
        TICK.height + 10,
        'start',
        words(text.needed(needed), 'title', 'structure'),
        ...(spare > 0 ? [words(` + ${text.spare(spare)}`, 'title', 'visited')] : []),
      ),
    ],
    { needed, spare },
  );
}

/** The heaviest class keeps its place while the steps go by. A move in another class is drawn under it. */
function layoutHeaviest(frame: MemoryFrame, options: Options): Drawing {
  const { width, language } = options;
  const text = memoryText[language];
  const narrow = isNarrow(options);
  const [group, moving] = [heaviestOf(frame)[0]!, movingIn(frame)];
  const aside = moving === group ? undefined : moving;
  const others = frame.classes.length - (aside ? 2 : 1);
  const top = HEADING + (narrow ? 16 : 0);
  const rows = [layoutClass(group, { x: 0, y: top, width, height: HEIGHT.main }, options)];
  const under = top + HEIGHT.main + ROW_GAP;
  const labels = [label(0, 8, 'start', words(text.rule, 'title'))];
  if (others > 0) {
    const note = words(text.otherSizes(others));
    labels.push(narrow ? label(0, 24, 'start', note) : label(width, 8, 'end', note));
  }
  const left = moving?.slabs.find(({ from }) => from !== undefined)?.used ?? 0;
  const moved = words(text.moved(left), 'title', 'new');
  if (aside) {
    const row = layoutClass(aside, { x: 0, y: under, width, height: HEIGHT.aside }, options, true);
    const [x, y] = narrow ? [0, row.height + 12] : [row.width + 8, under + 22];
    rows.push(row);
    labels.push(label(x, y, 'start', words(text.alsoMoves)), label(x, y + 16, 'start', moved));
  } else if (moving) {
    const { points } = rows[0]!.links[0]!;
    const half = spansWidth([moved]) / 2;
    labels.push(
      label(clamp((points[1]![0] + points[2]![0]) / 2, half, width - half), under + 10, 'middle', moved),
    );
  }
  return enclose(
    [
      backdrop('heading', { x: 0, y: 0, width, height: options.height }, [], labels, { holes: frame.holes }),
      ...rows.flatMap(({ items }) => items),
      ...(aside ? [] : [tally(group, under + 30, options)]),
    ],
    rows.flatMap(({ links }) => links),
  );
}

export function layoutSlabs(frame: MemoryFrame, options: Options): Drawing {
  const { width, height, language, details } = options;
  const text = memoryText[language];
  const whole = { x: 0, y: 0, width, height };
  if (frame.classes.length === 0) return enclose([notice('slabs', whole, text.noSlabs)], []);
  if (!details) return layoutHeaviest(frame, options);
  const most = Math.floor((height - HEADING) / ROW.least);
  const classes = keep(heaviestOf(frame), most, ({ slabs }) => slabs.some(isMoving));
  classes.sort((a, b) => a.size - b.size);
  const pitch = Math.min(ROW.most, (height - HEADING) / classes.length);
  const rows = classes.map((group, index) =>
    layoutClass(group, { x: 0, y: HEADING + index * pitch, width, height: pitch - ROW_GAP }, options),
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

      label(
        width,
        8,
        'end',
        words(`${text.holes} `),
        words(byteSize(holes), 'strong', 'removed'),
        words(` · ${defrag.enabled ? text.defragOn(defrag.hits) : text.defragOff}`),
      ),
    ],
    { holes: holes },
  );
  return enclose(
    [heading, ...rows.flatMap(({ items }) => items)],
    rows.flatMap(({ links }) => links),
  );
}
