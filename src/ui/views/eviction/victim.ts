/** From top to bottom: how full memory is, the keys in their true order, and how Redis picks one without it. */
import type { EvictionFrame, EvictionKey } from '../../../world/api';
import { byteSize, count } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  combine,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Rect,
  type Tone,
} from '../../kit/drawing/shapes';
import { backdrop, bar, label, notice, panel, track, words } from '../board/marks';
import { boardText } from '../board/text';
import { worth } from './measure';
import { layoutRanking } from './ranking';
import { evictionText } from './text';

const GUTTER = 58;
const GAUGE = { height: 22, figures: 210, limit: 0.9 };
const CHIP = { height: 33, gap: 4, columns: 8 };
const CHOICE_HEIGHT = 3 * (CHIP.height + CHIP.gap) + 6;
const VERDICT = 168;

export function layoutGauge({ gauge }: EvictionFrame, { width, language, details }: Options): Drawing {
  const text = evictionText[language];
  const { used, limit, startup } = gauge;
  const length = width - GUTTER - (details ? GAUGE.figures : 120);
  const over = limit > 0 && used > limit;
  const room = limit - startup;
  const share = limit === 0 ? 0 : room <= 0 ? 1 : Math.min(1, (GAUGE.limit * (used - startup)) / room);
  const state =
    limit === 0
      ? text.unlimited
      : over
        ? text.over(byteSize(used - limit))
        : text.free(byteSize(limit - used));
  const item: Item = {
    id: 'gauge',
    x: 0,
    y: 0,
    width,
    height: GAUGE.height,
    cells: [
      track(GUTTER, 5, length, 12),
      bar(GUTTER, 5, length * share, 12, over ? 'removed' : 'structure'),
      ...(limit > 0 ? [bar(GUTTER + length * GAUGE.limit - 1, 1, 2, 20, 'plain')] : []),
    ],
    labels: [
      label(0, 11, 'start', words(text.gauge, 'title')),
      label(
        GUTTER + length + 10,
        11,
        'start',
        ...(details ? [words(`${byteSize(used - startup)}  `, 'code')] : []),
        words(state, 'title', over ? 'removed' : 'muted'),
      ),
    ],
    tip: {
      heading: text.gauge,
      rows: [
        { code: 'used_memory', meaning: count(used) },
        { code: 'maxmemory', meaning: count(limit) },
      ],
      note: text.own(byteSize(startup)),
    },
    data: { gauge: over ? 'over' : 'within' },
  };
  return enclose([item], []);
}

function layoutVerdict(
  { victim, ideal, measure, coverage }: EvictionFrame,
  { width, language }: Options,
): Item {
  const text = evictionText[language];
  const line = (key: EvictionKey | null, y: number, tone: Tone): Item['labels'] =>
    key
      ? [
          label(10, y, 'start', words(cut(key.key, VERDICT - 72, 'strong'), 'strong', tone)),
          label(VERDICT - 10, y, 'end', words(worth(key.value, measure, language), 'small')),
        ]
      : [label(10, y, 'start', words('–'))];
  const estimated = coverage.seen < coverage.total;
  const top = estimated ? 69 : 79;
  return panel(
    'verdict',
    { x: width - VERDICT, y: 0, width: VERDICT, height: CHOICE_HEIGHT - CHIP.gap },
    [
      label(10, 15, 'start', words(text.victim, 'title')),
      ...line(victim, 32, 'removed'),
      ...(victim
        ? [label(10, 49, 'start', words((estimated ? text.aboutBetter : text.better)(victim.better)))]
        : []),
      label(10, top, 'start', words(text.exact[measure], 'title')),
      ...line(ideal, top + 17, 'new'),
      ...(estimated
        ? [label(10, top + 32, 'start', words(boardText[language].estimate(coverage.seen)))]
        : []),
    ],
    { victim: victim?.key, ideal: ideal?.key, better: victim?.better, forecast: true },
  );
}

function layoutChoice(frame: EvictionFrame, options: Options): Drawing {
  const { width, language } = options;
  const text = evictionText[language];
  const { policy, sample, pool, measure } = frame;
  const whole = { x: 0, y: 0, width, height: CHOICE_HEIGHT };
  if (policy === 'noeviction') return enclose([notice('choice', whole, text.never)], []);
  const verdict = layoutVerdict(frame, options);
  if (policy.endsWith('random'))
    return enclose([notice('choice', { ...whole, width: width - VERDICT }, text.random), verdict], []);

  const pitch = (width - GUTTER - VERDICT - 6) / CHIP.columns;
  const slot = (index: number, top: number): Rect => ({
    x: GUTTER + (index % CHIP.columns) * pitch,
    y: top + Math.floor(index / CHIP.columns) * (CHIP.height + CHIP.gap),
    width: pitch - CHIP.gap,
    height: CHIP.height,
  });
  // As in Redis, a key can be sampled twice, and stand in the pool twice.
  const copies = new Map<string, number>();
  const unique = (id: string): string => {
    const earlier = copies.get(id) ?? 0;
    copies.set(id, earlier + 1);
    return `${id} ${earlier}`;
  };
  const chip = (row: string, key: EvictionKey, rect: Rect, tone: Tone): Item => ({
    ...box(unique(`${row} ${key.id}`), rect, tone, [
      [words(cut(key.key, rect.width - 2, 'small'), 'small', 'plain')],
      [words(worth(key.value, measure, language), 'small', tone)],
    ]),
    mark: tone === 'removed' ? tone : undefined,
    title: key.mark === 'gone' ? `${key.key}: ${text.gone}` : key.key,
    data: { [row]: key.key },
  });
  const vacant = (row: string, from: number, to: number, top: number): Item[] =>
    Array.from({ length: Math.max(0, to - from) }, (_, index) => ({
      ...box(`${row} slot ${from + index}`, slot(from + index, top), 'empty', []),
    }));

  const shown = sample.slice(0, sample.length > CHIP.columns ? CHIP.columns - 1 : CHIP.columns);
  const more = [[words(`+${sample.length - shown.length}`, 'small')]];
  const poolTop = CHIP.height + CHIP.gap + 6;
  const items = [
    backdrop(
      'headings',
      whole,
      [],
      [
        label(0, CHIP.height / 2, 'start', words(text.sample, 'title')),
        label(0, poolTop + CHIP.height / 2, 'start', words(text.pool, 'title')),
      ],
    ),
    ...shown.map((key, index) => chip('sample', key, slot(index, 0), 'visited')),
    ...(shown.length < sample.length ? [box('more', slot(shown.length, 0), 'empty', more)] : []),
    ...(sample.length === 0 ? vacant('sample', 0, Math.min(CHIP.columns, frame.samples), 0) : []),
    ...pool.map((key, index) =>
      chip(
        'pool',
        key,
        slot(index, poolTop),
        key.mark === 'victim' ? 'removed' : key.mark === 'gone' ? 'muted' : 'structure',
      ),
    ),
    ...vacant('pool', pool.length, frame.poolSize, poolTop),
    verdict,
  ];
  return enclose(items, []);
}

export function layoutVictim(frame: EvictionFrame, options: Options): Drawing {
  const [top, bottom] = [GAUGE.height + 8, options.height - CHOICE_HEIGHT];
  return combine([
    { part: 'gauge', drawing: layoutGauge(frame, options), y: 0 },
    { part: 'ranking', drawing: layoutRanking(frame, { ...options, height: bottom - top - 10 }), y: top },
    { part: 'choice', drawing: layoutChoice(frame, options), y: bottom },
  ]);
}
