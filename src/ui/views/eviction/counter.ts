/** The LFU counter: the keys' counters, how slowly one climbs, and the odds of the access in hand. */
import { scaleLog } from 'd3-scale';
import type { EvictionFrame } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import { combine, type Drawing, enclose, type Item, type Options } from '../../kit/drawing/shapes';
import { backdrop, bar, label, notice, panel, percent, track, words } from '../board/marks';
import { layoutLineup } from './lineup';
import { layoutRanking } from './ranking';
import { evictionText } from './text';

type Lfu = NonNullable<EvictionFrame['lfu']>;

const CARD = 200;
const ODDS = 32;
const COUNTERS = [6, 7, 8, 10, 15, 20, 50, 100, 255];

function layoutCurve({ curve, logFactor }: Lfu, { width, height, language }: Options): Item[] {
  const text = evictionText[language];
  const chosen = curve.filter(({ counter }) => COUNTERS.includes(counter));
  const pitch = width / chosen.length;
  const floor = height - 18;
  const tall = scaleLog([1, Math.max(10, ...chosen.map(({ accesses }) => accesses))], [4, floor - 38]).clamp(
    true,
  );
  const heading = [words(`${text.curve}   `, 'title'), words(text.curveFacts(logFactor), 'small')];
  return [
    backdrop('curve', { x: 0, y: 0, width, height }, [], [label(0, 8, 'start', ...heading)]),
    ...chosen.map(({ counter, accesses }, index): Item => {
      const [thick, top] = [pitch - 8, floor - tall(accesses)];
      return {
        id: `counter ${counter}`,
        x: index * pitch,
        y: 20,
        width: thick,
        height: height - 20,
        cells: [{ x: 0, y: top - 20, width: thick, height: floor - top, tone: 'structure' }],
        labels: [
          label(thick / 2, top - 28, 'middle', words(shortCount(Math.round(accesses)), 'small', 'structure')),
          label(thick / 2, floor - 10, 'middle', words(String(counter), 'strong')),
        ],
        data: { counter, accesses: Math.round(accesses) },
      };
    }),
  ];
}

function layoutAccess({ access, decayMinutes }: Lfu, { width, height, language }: Options): Item {
  const text = evictionText[language];
  const rect = { x: width - CARD, y: 0, width: CARD, height };
  const decay = label(10, height - 14, 'start', words(text.decay(decayMinutes)));
  if (!access) return panel('access', rect, [label(10, 16, 'start', words(text.noAccess)), decay]);
  const { key, from, to, odds } = access;
  const decayed =
    access.decay > 0 ? [words(`${from + access.decay} − ${access.decay} = `, 'code', 'muted')] : [];
  const card = panel(
    'access',
    rect,
    [
      label(10, 16, 'start', words(cut(key, CARD - 20, 'strong'), 'strong', 'current')),
      label(
        10,
        35,
        'start',
        words(`${text.counter}  `),
        ...decayed,
        words(`${from} → `, 'strong'),
        words(String(to), 'strong', to > from ? 'new' : 'plain'),
      ),
      label(10, 62, 'start', words(text.odds)),
      label(CARD - 10, 80, 'end', words(percent(odds), 'strong')),
      decay,
    ],
    { access: key, from, to },
  );
  const length = CARD - 72;
  return {
    ...card,
    cells: [
      ...card.cells,
      track(10, 75, length, 10),
      bar(10, 75, Math.max(1.5, length * odds), 10, 'visited'),
    ],
  };
}

/** The chance of the access in hand, as a meter. */
function layoutOdds({ access }: Lfu, y: number, { width, language }: Options): Item {
  const text = evictionText[language];
  const rect = { x: 0, y, width, height: ODDS };
  if (!access) return notice('access', rect, text.noAccess);
  const { key, from, to, odds } = access;
  return {
    id: 'access',
    ...rect,
    cells: [track(0, 22, width, 10), bar(0, 22, Math.max(1.5, width * odds), 10, 'visited')],
    labels: [
      label(0, 12, 'start', words(`${text.odds}  `, 'title'), words(percent(odds), 'strong', 'visited')),
    ],
    data: { access: key, from, to },
  };
}

export function layoutCounter(frame: EvictionFrame, options: Options): Drawing {
  const { width, height, language } = options;
  const { lfu } = frame;
  if (!lfu) return enclose([notice('lfu', { x: 0, y: 0, width, height }, evictionText[language].noLfu)], []);
  if (!options.details) {
    const { items } = layoutLineup(frame, false, { ...options, height: height - ODDS });
    return enclose([...items, layoutOdds(lfu, height - ODDS, options)], []);
  }
  const y = Math.round(height * 0.47);
  const lower = { ...options, height: height - y };
  const items = [...layoutCurve(lfu, { ...lower, width: width - CARD - 6 }), layoutAccess(lfu, lower)];
  return combine([
    { part: 'ranking', drawing: layoutRanking(frame, { ...options, height: y - 12 }), y: 0 },
    { part: 'odds', drawing: enclose(items, []), y },
  ]);
}
