import type { EvictionFrame } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { type Drawing, type Options, sum } from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { percent } from '../board/marks';
import { layoutCharts } from '../board/chart';
import { latest, readings } from '../traffic/series';
import { evictionText } from './text';

const RECENT_SECONDS = 5;

export function ratioOf({ hits, misses }: { hits: number; misses: number }): number | null {
  return hits + misses > 0 ? hits / (hits + misses) : null;
}

/** Of all reads, as `INFO` counts them, and then of the last few seconds if they had any. */
export function hitFacts({ history, counts }: EvictionFrame, language: Language): string[] {
  const text = evictionText[language];
  const recent = history.slice(-RECENT_SECONDS);
  const all = ratioOf(counts);
  const lately = ratioOf({
    hits: sum(recent.map(({ hits }) => hits)),
    misses: sum(recent.map(({ misses }) => misses)),
  });
  if (all === null) return [];
  if (lately === null) return [text.hits(percent(all))];
  // A busy server takes its readings late.
  const before = history.at(-RECENT_SECONDS - 1);
  const seconds = before ? Math.round((history.at(-1)!.atMs - before.atMs) / 1000) : recent.length;
  return [text.hits(percent(all)), text.hitsLately(percent(lately), seconds)];
}

export function layoutHistory({ history }: EvictionFrame, options: Options): Drawing {
  const text = evictionText[options.language];
  const ratios = readings(history, ratioOf);
  const evicted = readings(history, (reading) => reading.evicted);
  const figure = latest(evicted, count, options.language);
  return layoutCharts(
    [
      {
        id: 'hits',
        format: percent,
        empty: text.noReads,
        series: [
          {
            id: 'hits',
            name: text.hitRatio,
            tone: 'new',
            points: ratios,
            figure: latest(ratios, percent, options.language),
          },
        ],
      },
      {
        id: 'evicted',
        format: shortCount,
        series: [
          { id: 'evicted', name: text.perSecond, tone: 'removed', barMs: 1000, points: evicted, figure },
        ],
      },
    ],
    options,
  );
}
