/** Where the bytes go: in all, and then by type and by prefix. */
import type { Census, Footprint, GroupFootprint, KeyFootprint, KeyRef } from '../../../world/api';
import { byteSize, shortCount } from '../../kit/drawing/format';
import {
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Rect,
  type Tip,
} from '../../kit/drawing/shapes';
import { formatClock } from '../../kit/text/format';
import type { Language } from '../../kit/text/language';
import { backdrop, bar, isNarrow, label, notice, percent, seconds, track, words } from '../board/marks';
import { layoutRows, type Row, type Slices, slicesOf, stack, TONES, totalOf } from './rows';
import { partsOf, sizeOf } from './shares';
import { memoryText } from './text';

const TOTALS_HEIGHT = 100;
const COLUMN_GAP = 28;

function tipOf(heading: string, footprint: Footprint, language: Language): Tip {
  const rows = (['data', 'overhead', 'rounding'] as const).map((part) => ({
    code: byteSize(footprint[part]),
    tone: TONES[part],
    meaning: memoryText[language].parts[part][0]!,
  }));
  return { heading, rows };
}

function columns({ width, height }: Options, y: number): [Rect, Rect] {
  if (isNarrow({ width })) {
    const half = { x: 0, width, height: (height - y) / 2 };
    return [
      { ...half, y },
      { ...half, y: y + half.height },
    ];
  }
  const size = { y, width: (width - COLUMN_GAP) / 2, height: height - y };
  return [
    { x: 0, ...size },
    { x: size.width + COLUMN_GAP, ...size },
  ];
}

function coverageNote({ keys }: Census, countedAt: number | null, language: Language): string {
  const text = memoryText[language];
  return countedAt === null ? text.all(keys) : text.allAt(keys, formatClock(countedAt));
}

/** In place of a census: how far the count has got or, at a step, null. */
export function layoutCounting(share: number | null, { width, height, language }: Options): Drawing {
  const text = memoryText[language];
  const whole = { x: 0, y: 0, width, height };
  if (share === null) return enclose([notice('uncounted', whole, text.uncounted)], []);
  const item = notice('counting', whole, text.counting(percent(Math.floor(share * 100) / 100)));
  const [x, y] = [width / 3, height / 2 + 14];
  return enclose([{ ...item, cells: [track(x, y, x, 6), bar(x, y, x * share, 6, 'structure')] }], []);
}

function layoutTotals(census: Census, { width, language }: Options): Item[] {
  const text = memoryText[language];
  const { totals } = census;
  const { parts, whole } = partsOf(census);
  const slices: Slices = parts.map((part) => [totals[part], TONES[part]]);
  const pitch = width / parts.length;
  return [
    backdrop('totals', { x: 0, y: 0, width, height: TOTALS_HEIGHT }, stack(slices, width / whole, 20, 22), [
      label(0, 8, 'start', words(byteSize(whole), 'strong')),
      label(width, 8, 'end', words(text.fixed(byteSize(totals.startup), byteSize(totals.process)))),
    ]),
    ...parts.map((part, index): Item => {
      const [name = '', note] = text.parts[part];
      return {
        id: part,
        x: index * pitch,
        y: 51,
        width: pitch - 8,
        height: 32,
        cells: [bar(0, 2, 4, 28, TONES[part])],
        labels: [
          label(10, 8, 'start', words(`${name} `, 'title'), words(percent(totals[part] / whole))),
          label(10, 24, 'start', words(sizeOf(census, part), 'code')),
        ],
        tip: { heading: name, rows: [], note },
        data: { total: part, bytes: totals[part] },
      };
    }),
  ];
}

export function layoutBytes(census: Census, countedAt: number | null, options: Options): Drawing {
  const { language } = options;
  const text = memoryText[language];
  const row = (group: GroupFootprint): Row => {
    const name = group.name ?? text.others;
    return {
      id: name,
      name,
      note: text.keys(group.keys),
      figure: byteSize(totalOf(group)),
      slices: slicesOf(group),
      tip: tipOf(name, group, language),
      data: { group: name, keys: group.keys },
    };
  };
  const [left, right] = columns(options, TOTALS_HEIGHT);
  const note = coverageNote(census, countedAt, language);
  return enclose(
    [
      ...layoutTotals(census, options),
      ...layoutRows('types', [text.byType, note], census.byType.map(row), left),
      ...layoutRows('prefixes', [text.byPrefix, note], census.byPrefix.map(row), right),
    ],
    [],
  );
}

export function layoutTopKeys(
  census: Census,
  countedAt: number | null,
  options: Options,
  open: (key: KeyRef) => void,
): Drawing {
  const { language } = options;
  const text = memoryText[language];
  const row = (key: KeyFootprint): Row => ({
    id: key.id,
    name: key.key,
    note: `${key.type} · ${shortCount(key.length)}`,
    figure: byteSize(totalOf(key)),
    slices: slicesOf(key),
    tip: tipOf(`${key.key} · ${key.encoding}`, key, language),
    action: () => open(key.ref),
    data: { big: key.key },
  });
  const hot = (key: KeyFootprint): Row => ({
    ...row(key),
    figure: census.heat === 'frequency' ? String(key.heat) : seconds(key.heat, language),
    slices: census.heat === 'frequency' ? [[key.heat, 'removed']] : [],
    data: { hot: key.key },
  });
  const [left, right] = columns(options, 0);
  return enclose(
    [
      ...layoutRows(
        'biggest',
        [text.biggest, coverageNote(census, countedAt, language)],
        census.biggest.map(row),
        left,
      ),
      ...layoutRows(
        'hottest',
        [text.hottest[census.heat], text.heat[census.heat]],
        census.hottest.map(hot),
        right,
      ),
    ],
    [],
  );
}
