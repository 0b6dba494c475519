/** The Expiry view's pictures, each under its headline. */
import type { ExpiryFrame, Series, StepKind } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import { type Chart, layoutCharts } from '../board/chart';
import { headed } from '../board/marks';
import type { Picture } from '../board/pictures';
import { latencyChart, readings } from '../traffic/series';
import { layoutDeadlines } from './deadlines';
import { layoutRound, ROUND_HEIGHT } from './round';
import { expiryText } from './text';
import { layoutSampling } from './tray';

interface Subject {
  frame: ExpiryFrame;
  series: Series | null;
  step?: StepKind;
}

const peakOf = ({ history }: ExpiryFrame): number => Math.max(0, ...history.map(({ expired }) => expired));

function headlineOf({ frame, step }: Subject, { language }: Options): string {
  const { says, verdicts } = expiryText[language];
  const { round, keys, counts, coverage } = frame;
  const current = keys.find((key) => key.current);
  if (current) return says.deleting(cut(current.key, 120, 'headline'));
  if (round && step === 'expire.sample') return says.sample(round.expired, round.sampled);
  if (round?.verdict && step === 'expire.decide') return says.decide(round.expired, verdicts[round.verdict]);
  if (counts.stale > 0)
    return says.stale(coverage.seen < coverage.total ? `≈ ${shortCount(counts.stale)}` : count(counts.stale));
  const deleted = counts.lazy + counts.active;
  return deleted > 0 ? says.clean(deleted) : says.none;
}

export function layoutExpiry(picture: Picture<'expiry'>, subject: Subject, options: Options): Drawing {
  const { frame, series } = subject;
  const { language, details } = options;
  if (picture === 'deadlines')
    return headed(headlineOf(subject, options), options, (rest) =>
      (details ? layoutDetails : layoutSampling)(frame, rest),
    );
  const { says } = expiryText[language];
  const charts = [...expiryCharts(frame, options).slice(details ? 0 : 1), latencyChart(series, language)];
  return headed(
    peakOf(frame) > 0 ? says.peak(peakOf(frame)) : headlineOf(subject, options),
    options,
    (rest) => layoutCharts(charts, rest),
  );
}

function layoutDetails(frame: ExpiryFrame, options: Options): Drawing {
  const y = options.height - ROUND_HEIGHT;
  return combine([
    { part: 'deadlines', drawing: layoutDeadlines(frame, { ...options, height: y - 8 }), y: 0 },
    { part: 'round', drawing: layoutRound(frame, options), y },
  ]);
}

function expiryCharts(frame: ExpiryFrame, { language }: Options): Chart[] {
  const text = expiryText[language];
  const { history } = frame;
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
          figure: text.peak(peakOf(frame)),
        },
      ],
    },
  ];
}
