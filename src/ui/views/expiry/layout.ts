import type { ExpiryFrame } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import type { Chart } from '../board/chart';
import { readings } from '../traffic/series';
import { layoutDeadlines } from './deadlines';
import { layoutRound, ROUND_HEIGHT } from './round';
import { expiryText } from './text';

export function layoutExpiry(frame: ExpiryFrame, options: Options): Drawing {
  const y = options.height - ROUND_HEIGHT;
  return combine([
    { part: 'deadlines', drawing: layoutDeadlines(frame, { ...options, height: y - 8 }), y: 0 },
    { part: 'round', drawing: layoutRound(frame, options), y },
  ]);
}

export function expiryCharts({ history }: ExpiryFrame, { language }: Options): Chart[] {
  const text = expiryText[language];
  const most = Math.max(0, ...history.map(({ expired }) => expired));
  return [
    {
      id: 'keys',
      format: shortCount,
      series: [
        {
          id: 'keys',
          name: text.keys,
          tone: 'structure',
          points: readings(history, ({ keys }) => keys),
          figure: count(history.at(-1)?.keys ?? 0),
        },
      ],
    },
    {
      id: 'expired',
      format: shortCount,
      series: [
        {
          id: 'expired',
          name: text.perSecond,
          tone: 'removed',
          barMs: 1000,
          points: readings(history, ({ expired }) => expired),
          figure: text.peak(most),
        },
      ],
    },
  ];
}
