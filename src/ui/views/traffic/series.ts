/** The world's measurements, as charts. */
import type { Reading, Series } from '../../../world/api';
import type { Point } from '../../kit/drawing/shapes';
import { formatClock } from '../../kit/text/format';
import type { Language } from '../../kit/text/language';
import { microseconds } from '../../kit/text/microseconds';
import type { Chart } from '../board/chart';
import { trafficText } from './text';

/** A reading that has no such value gives no point. */
export function readings(history: Reading[], valueOf: (reading: Reading) => number | null): Point[] {
  return history.flatMap((reading): Point[] => {
    const value = valueOf(reading);
    return value === null ? [] : [[reading.atMs, value]];
  });
}

/** The last value of a series of seconds, and which second that was. */
export function latest(points: Point[], format: (value: number) => string, language: Language): string {
  const last = points.at(-1);
  return last ? trafficText[language].inSecond(format(last[1]), formatClock(last[0] * 1000)) : '';
}

/** The slowest reply of each interval, with the names of the commands that were typed. */
export function latencyChart(series: Series | null, language: Language): Chart {
  const text = trafficText[language];
  const { points = [], interval = 0, span = 0 } = series ?? {};
  const ms = (at: number): number => (at + interval) / 1000;
  const most = Math.max(0, ...points.map(({ maxLatency }) => maxLatency));
  return {
    id: 'latency',
    format: microseconds,
    top: 1000,
    empty: text.noReplies,
    series: [
      {
        id: 'latency',
        name: text.slowest,
        tone: 'visited',
        barMs: interval / 1000,
        points: points.map(({ at, maxLatency }) => [ms(at), maxLatency]),
        figure: most > 0 ? text.inLast(microseconds(most), span / 1e6) : '',
      },
    ],
    flags: points.flatMap(({ at, command, maxLatency }) =>
      command
        ? [{ at: ms(at), value: maxLatency, name: command.name, figure: microseconds(command.latency) }]
        : [],
    ),
  };
}
