/** Where the bytes go: in all, and then by type and by prefix. */
import type { Footprint, GroupFootprint, KeyFootprint, KeyRef, MemoryFrame } from '../../../world/api';
import type { Language } from '../../text/language';
import { byteSize, shortCount } from '../drawing/format';
import { type Drawing, enclose, type Item, type Options, type Rect, sum, type Tip } from '../drawing/shapes';
import { backdrop, bar, label, percent, seconds, words } from './board/marks';
import { boardText } from './board/text';
import { layoutRows, type Row, type Slices, slicesOf, stack, TONES, totalOf } from './rows';
import { memoryText } from './text';

const TOTALS_HEIGHT = 100;
const COLUMN_GAP = 28;
const PARTS = Object.keys(TONES) as (keyof typeof TONES)[];

function tipOf(heading: string, footprint: Footprint, language: Language): Tip {
  const rows = (['data', 'overhead', 'rounding'] as const).map((part) => ({
    code: byteSize(footprint[part]),
    tone: TONES[part],
    meaning: memoryText[language].parts[part][0]!,
  }));
  return { heading, rows };
}

function columns({ width, height }: Options, y: number): [Rect, Rect] {
  const size = { y, width: (width - COLUMN_GAP) / 2, height: height - y };
  return [
    { x: 0, ...size },
    { x: size.width + COLUMN_GAP, ...size },
  ];
}

function coverageNote({ coverage }: MemoryFrame, language: Language): string {
  return coverage.seen < coverage.total ? boardText[language].estimate(coverage.seen) : '';
}

function layoutTotals({ totals }: MemoryFrame, { width, language }: Options): Item[] {
  const text = memoryText[language];
  const parts = PARTS.filter((part) => part !== 'pending' || totals.pending > 0);
  const whole = Math.max(1, sum(parts.map((part) => totals[part])));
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
          label(10, 24, 'start', words(byteSize(totals[part]), 'code')),
        ],
        tip: { heading: name, rows: [], note },
        data: { total: part, bytes: totals[part] },
      };
    }),
  ];
}

export function layoutBytes(frame: MemoryFrame, options: Options): Drawing {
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
  const note = coverageNote(frame, language);
  return enclose(
    [
      ...layoutTotals(frame, options),
      ...layoutRows('types', [text.byType, note], frame.byType.map(row), left),
      ...layoutRows('prefixes', [text.byPrefix, note], frame.byPrefix.map(row), right),
    ],
    [],
  );
}

export function layoutTopKeys(frame: MemoryFrame, options: Options, open: (key: KeyRef) => void): Drawing {
  const { language } = options;
  const text = memoryText[language];
  const row = (key: KeyFootprint): Row => ({
    id: key.id,
    name: key.key,
    note: `${key.type} · ${shortCount(key.length)}`,
    figure: `${key.estimated ? '≈ ' : ''}${byteSize(totalOf(key))}`,
    slices: slicesOf(key),
    tip: tipOf(`${key.key} · ${key.encoding}`, key, language),
    action: () => open(key.ref),
    data: { big: key.key },
  });
  const hot = (key: KeyFootprint): Row => ({
    ...row(key),
    figure: frame.heat === 'frequency' ? String(key.heat) : seconds(key.heat, language),
    slices: frame.heat === 'frequency' ? [[key.heat, 'removed']] : [],
    data: { hot: key.key },
  });
  const [left, right] = columns(options, 0);
  const { seen, total } = frame.coverage;
  return enclose(
    [
      ...layoutRows(
        'biggest',
        [text.biggest, seen < total ? text.among(seen) : ''],
        frame.biggest.map(row),
        left,
      ),
      ...layoutRows(
        'hottest',
        [text.hottest[frame.heat], text.heat[frame.heat]],
        frame.hottest.map(hot),
        right,
      ),
    ],
    [],
  );
}
