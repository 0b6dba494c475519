/** Keys on a time axis through the present. One that is deleted drops to the lane of whatever deleted it. */
import { scaleSymlog } from 'd3-scale';
import type { ExpiryFrame, ExpiryKey } from '../../../world/api';
import { count, duration, shortCount } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Rect,
  type Tone,
} from '../../kit/drawing/shapes';
import { backdrop, bar, isNarrow, label, panel, rule, upright, within, words } from '../board/marks';
import { swarm } from './swarm';
import { expiryText } from './text';

const GUTTER = 138;
const AXIS = 18;
const GAP = 4;
const MOST_NAMED = 16;
const REACHES = [1, 10, 60, 600, 3600, 86_400, 2_592_000].map((seconds) => seconds * 1000);
const TICK_NAMES = ['1s', '10s', '1m', '10m', '1h', '1d', '30d'];

type Lane = keyof (typeof expiryText)['en']['lanes'];

const laneOf = ({ state }: ExpiryKey): Lane => (state === 'live' || state === 'stale' ? 'memory' : state);

/** The first row is the middle one, and the others follow below and above by turns. */
const fromMiddle = (row: number, rows: number): number =>
  Math.floor((rows - 1) / 2) + (row % 2 === 1 ? 1 : -1) * Math.ceil(row / 2);

function toneOf({ state, sampled }: ExpiryKey): Tone {
  if (state === 'live') return sampled ? 'visited' : 'structure';
  return state === 'stale' ? 'removed' : 'muted';
}

function keyItem(key: ExpiryKey, rect: Rect, named: boolean, { language }: Options): Item {
  const text = expiryText[language];
  const time = duration(Math.round(key.lateMs ?? Math.abs(key.inMs)), language);
  const story = (key.state === 'live' ? text.due : key.state === 'stale' ? text.overdue : text.late)(time);
  const tone = toneOf(key);
  const name = words(cut(key.key, rect.width - 8, 'small'), 'small', tone === 'muted' ? tone : 'plain');
  const ringed = key.current || (key.sampled && key.state === 'stale');
  const dot = { x: 0, y: 0, width: rect.width, height: rect.height };
  return {
    ...box(key.id, rect, key.current ? 'current' : tone, named ? [[name]] : []),
    ...(!named && {
      cells: [
        ...(ringed ? [{ ...dot, tone: 'current' as const }] : []),
        bar(0, 0, rect.width, rect.height, tone),
      ],
    }),
    mark: key.current ? 'current' : undefined,
    title: `${key.key}: ${story}`,
    data: { key: key.key, state: key.state, sampled: key.sampled },
  };
}

/** Where the lanes' keys start. In a narrow room a lane's name is above them. */
export const gutterOf = (options: Options): number => (isNarrow(options) ? 0 : GUTTER);

/** `opening` is room to leave under the first lane. */
export function layoutDeadlines(frame: ExpiryFrame, options: Options, opening = 0): Drawing {
  const { width, height, language } = options;
  const text = expiryText[language];
  const { keys, counts, coverage } = frame;
  const named = keys.length <= MOST_NAMED;
  const longest = Math.max(0, ...keys.map(({ key }) => textWidth(key, 'small')));
  const dot = keys.length > 160 ? 7 : 10;
  const size = named ? { width: clamp(longest + 12, 34, 76), height: 18 } : { width: dot, height: dot };
  const pitch = { x: size.width + (named ? 4 : 2.5), y: size.height + (named ? 3 : 2.5) };

  const gutter = gutterOf(options);
  const above = gutter === 0 ? 17 : 0;
  const side = (width - gutter - 8) / 2;
  const now = (gutter || 4) + side;
  const farthest = Math.max(10_000, ...keys.map(({ inMs }) => Math.abs(inMs)));
  const reach = REACHES.find((each) => each >= farthest) ?? REACHES.at(-1)!;
  const away = scaleSymlog([0, reach], [0, side - 20])
    .constant(1000)
    .clamp(true);

  const spare = height - AXIS - 2 * GAP - opening;
  const shares: [Lane, number][] = [
    ['memory', 0.5],
    ['active', 0.26],
    ['lazy', 0.24],
  ];
  const scaled = (value: number): string =>
    coverage.seen < coverage.total ? `≈ ${shortCount(value)}` : count(value);
  const items: Item[] = [];
  const lanes: { top: number; bottom: number }[] = [];
  let y = AXIS;
  for (const [lane, share] of shares) {
    const tall = spare * share;
    const rows = Math.max(1, Math.floor((tall - above) / pitch.y));
    const top = y + (above + tall - rows * pitch.y + pitch.y - size.height) / 2;
    const own = keys.filter((key) => laneOf(key) === lane);
    const ahead = own.filter(({ state }) => state === 'live');
    const behind = own.filter(({ state }) => state !== 'live').reverse();
    let drawn = 0;
    for (const [group, direction] of [
      [ahead, 1],
      [behind, -1],
    ] as const) {
      const wanted = group.map(({ inMs }) => Math.max(0, away(Math.abs(inMs)) - size.width / 2 - 4));
      swarm(wanted, pitch.x, side - 4, rows).forEach(({ offset, row }, index) => {
        const x = direction > 0 ? now + 4 + offset : now - 4 - offset - size.width;
        const rect = { x, y: top + fromMiddle(row, rows) * pitch.y, ...size };
        items.push(keyItem(group[index]!, rect, named, options));
        drawn++;
      });
    }
    const figures =
      lane === 'memory'
        ? [
            words(text.live(scaled(counts.live)), 'note', 'structure'),
            words(text.stale(scaled(counts.stale)), 'note', counts.stale > 0 ? 'removed' : undefined),
            ...(drawn < coverage.total ? [words(text.some(drawn))] : []),
          ]
        : [words(text.inAll(counts[lane]))];
    const lines = [words(text.lanes[lane], 'title'), ...figures];
    items.push(
      panel(
        `lane ${lane}`,
        { x: 0, y, width, height: tall },
        above > 0
          ? [
              label(
                7,
                10,
                'start',
                ...within(width - 14, ...lines.map((line) => ({ ...line, text: `${line.text}  ` }))),
              ),
            ]
          : lines.map((line, index) =>
              label(9, tall / 2 + (index - (lines.length - 1) / 2) * 14, 'start', line),
            ),
        { lane, count: lane === 'memory' ? counts.stale : counts[lane] },
      ),
    );
    lanes.push({ top: y + above, bottom: y + tall });
    y += tall + GAP + (lane === 'memory' ? opening : 0);
  }

  let last = 0;
  const ticks = REACHES.flatMap((ms, index) => {
    if (ms > reach || away(ms) < last + 34) return [];
    last = away(ms);
    return [-1, 1].map((sign) => ({
      x: now + sign * last,
      name: `${sign < 0 ? '−' : '+'}${TICK_NAMES[index]}`,
    }));
  });
  items.push(
    backdrop(
      'axis',
      { x: 0, y: 0, width, height },
      lanes.flatMap(({ top, bottom }) => ticks.map(({ x }) => rule(x, top, 0.8, bottom - top))),
      [
        ...(gutter > 0 ? [label(9, 6, 'start', words(text.axis))] : []),
        label(now, 6, 'middle', words(text.now, 'title')),
        ...ticks.map(({ x, name }) => label(x, 6, 'middle', words(name, 'small'))),
      ],
    ),
  );
  return enclose(
    items,
    lanes.map(({ top, bottom }, index) => upright(`now ${index}`, now, top, bottom, 'structure')),
  );
}
