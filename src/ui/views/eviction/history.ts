import type { EvictionFrame } from '../../../world/api';
import { count, shortCount } from '../drawing/format';
import { type Drawing, type Options, sum } from '../drawing/shapes';
import { percent } from '../memory/board/marks';
import { layoutCharts } from '../traffic/chart';
import { readings } from '../traffic/series';
import { evictionText } from './text';

const RECENT_SECONDS = 5;

/** Of the last few seconds or, if nothing was read in them, of all reads. Null before any. */
export function hitRatioOf({ history, counts }: EvictionFrame): number | null {
  const recent = history.slice(-RECENT_SECONDS);
  const lately = {
    hits: sum(recent.map(({ hits }) => hits)),
    misses: sum(recent.map(({ misses }) => misses)),
  };
  const { hits, misses } = lately.hits + lately.misses > 0 ? lately : counts;
  return hits + misses > 0 ? hits / (hits + misses) : null;
}

export function layoutHistory({ history }: EvictionFrame, options: Options): Drawing {
  const text = evictionText[options.language];
  const ratios = readings(history, ({ hits, misses }) => (hits + misses > 0 ? hits / (hits + misses) : null));
  const evicted = readings(history, (reading) => reading.evicted);
  const figure = count(history.at(-1)?.evicted ?? 0);
  return layoutCharts(
    [
      {
        id: 'hits',
        format: percent,
        empty: text.noReads,
        series: [{ id: 'hits', name: text.hitRatio, tone: 'new', points: ratios }],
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
