/** Hit ratios of one workload under several policies, each against exact LRU. */
import type { Contender, HitCurve } from '../../../world/api';
import {
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Tone,
} from '../../kit/drawing/shapes';
import {
  backdrop,
  bar,
  isNarrow,
  label,
  notice,
  percent,
  rule,
  track,
  upright,
  words,
  wrapped,
} from '../board/marks';
import { trafficText } from '../traffic/text';
import type { Outcome } from './contest';
import { evictionText } from './text';

const TOP = 46;
const ROW = 24;
const NAME = { stacked: 114, inline: 190 };
const FIGURE = 50;
const CURVES = { share: 0.36, axis: 40 };

interface Entrant extends HitCurve {
  id: string;
  name: string;
  note: string;
  tone: Tone;
}

/** A curve is known only by its bar's colour, and LRU with one sample runs far below the other LRUs. */
function toneOf({ policy, samples }: Contender): Tone {
  if (policy.endsWith('lru')) return samples === 1 ? 'removed' : 'structure';
  return policy.endsWith('lfu') ? 'visited' : 'plain';
}

function layoutCurves(entrants: Entrant[], seconds: number, { width, height, language }: Options): Drawing {
  const text = evictionText[language];
  const [left, floor] = [width * (1 - CURVES.share) + CURVES.axis, height - 20];
  const ratios = entrants.flatMap(({ points }) => points.map(({ hitRatio }) => hitRatio));
  const low = Math.min(0.9, Math.floor(Math.min(...ratios) * 10) / 10);
  const high = Math.max(low + 0.1, Math.ceil(Math.max(...ratios) * 10) / 10);
  const y = (ratio: number): number => floor - ((floor - TOP) * (ratio - low)) / (high - low);
  const links = entrants
    .filter(({ points }) => points.length > 1)
    .map(({ id, tone, points }): Link => ({
      id: `curve ${id}`,
      tone,
      bare: true,
      dashed: id === 'exact',
      points: points.map(({ second, hitRatio }): Point => [
        left + ((width - left) * second) / seconds,
        y(hitRatio),
      ]),
    }));
  const axes = backdrop(
    'curves',
    { x: 0, y: 0, width, height },
    [low, high].map((tick) => rule(left, y(tick), width - left, 0.8)),
    [
      label(left, TOP - 14, 'start', words(text.fromCold, 'title')),
      ...[low, high].map((tick) => label(left - 6, y(tick), 'end', words(percent(tick), 'small'))),
      label(left, floor + 11, 'start', words('0', 'small')),
      label(width, floor + 11, 'end', words(`${seconds} s`, 'small')),
    ],
  );
  return enclose([axes], links);
}

export function layoutComparison(outcome: Outcome | null, options: Options): Drawing {
  const { width, height, language } = options;
  const text = evictionText[language];
  const whole = { x: 0, y: 0, width, height };
  const say = (message: string): Drawing => enclose([notice('comparison', whole, message)], []);
  if (!outcome) return say(text.noComparison);
  const { contest, answer } = outcome;
  if ('problem' in answer) return say(answer.problem[language]);
  const { exact, results } = answer;
  if (!exact) return say(text.noComparison);

  const entrants: Entrant[] = [
    { ...exact, id: 'exact', name: text.exactLru, note: text.trueList, tone: 'new' },
    ...results.map((result): Entrant => {
      const { policy, samples } = result;
      const note = policy.endsWith('random') ? '' : text.sampling(samples);
      return { ...result, id: `${policy} ${samples}`, name: policy, note, tone: toneOf(result) };
    }),
  ];
  const right = options.details ? width * (1 - CURVES.share) : width;
  const stacked = options.details || isNarrow(options);
  const left = stacked ? NAME.stacked : NAME.inline;
  const length = right - left - FIGURE;
  const pitch = Math.min(44, (height - TOP) / entrants.length);
  const items = entrants.map(({ id, name, note, tone, hitRatio }, index): Item => ({
    id,
    x: 0,
    y: TOP + index * pitch,
    width: right,
    height: ROW,
    cells: [track(left, 4, length, 16), bar(left, 4, length * hitRatio, 16, tone)],
    labels: [
      label(0, note && stacked ? 6 : 12, 'start', words(name, id === 'exact' ? 'title' : 'code')),
      stacked ? label(0, 18, 'start', words(note)) : label(left - 8, 12, 'end', words(note)),
      label(right, 12, 'end', words(`${(100 * hitRatio).toFixed(1)}%`, 'strong')),
    ],
    data: { contender: id, ratio: hitRatio },
  }));
  const { workload, room, seconds } = contest;
  const about = [
    trafficText[language].accesses[workload.access],
    text.contest(workload.keys, room, workload.rate),
    ...(answer.stopped ? [text.stopped] : []),
  ];
  const curves = options.details ? layoutCurves(entrants, seconds, options) : enclose([], []);
  const heading = backdrop(
    'heading',
    whole,
    [],
    [
      ...wrapped(about.join(' · '), width, 'note')
        .slice(0, 2)
        .map((line, row) => label(0, 5 + 13 * row, 'start', words(line))),
      label(left, TOP - 10, 'start', words(text.warm, 'title')),
    ],
  );
  const line = upright(
    'exact',
    left + length * exact.hitRatio,
    TOP,
    TOP + (entrants.length - 1) * pitch + ROW,
    'new',
  );
  return enclose([heading, ...items, ...curves.items], [{ ...line, dashed: true }, ...curves.links]);
}
