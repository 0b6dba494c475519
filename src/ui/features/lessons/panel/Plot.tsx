import { scaleLinear, scaleLog } from 'd3-scale';
import { line } from 'd3-shape';
import type { ReactNode } from 'react';
import type { Axis, Chart, Prose as Nodes } from '../../../../world/lessons/api';
import { useLanguage, useText } from '../../../kit/text/language';
import { lessonText } from '../text';
import { Prose } from '../Prose';
import './plot.css';

const [WIDTH, HEIGHT] = [320, 210];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, WIDTH - 16, 26, HEIGHT - 36];
/** The table lists at most about this many of a long series' points. */
const ROWS = 20;

const short = (value: number): string => value.toLocaleString('en', { notation: 'compact' });
const exact = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 });

function scaleOf(
  { scale }: Axis,
  values: number[],
  range: number[],
): { at: (value: number) => number; ticks: number[] } {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (scale === 'linear') {
    const at = scaleLinear([Math.min(0, low), high], range).nice(4);
    return { at, ticks: at.ticks(4) };
  }
  const at = scaleLog([low, high], range);
  return { at, ticks: at.ticks().filter((tick) => Number.isInteger(Math.log10(tick))) };
}

function Numbers({ chart: { x, series } }: { chart: Chart }): ReactNode {
  const language = useLanguage((state) => state.language);
  const xs = series[0]?.points.map(([value]) => value) ?? [];
  const every = Math.ceil(xs.length / ROWS);
  const rows = xs.filter((_, index) => index === 0 || (index + 1) % every === 0 || index === xs.length - 1);
  return (
    <details className="fold prose">
      <summary>{lessonText[language].asTable}</summary>
      <table>
        <thead>
          <tr>
            {[x, ...series].map(({ label }, index) => (
              <th key={index}>{label[language]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row}>
              <td>{exact(row)}</td>
              {series.map(({ points }, index) => {
                const point = points.find(([value]) => value === row);
                return <td key={index}>{point && exact(point[1])}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function Plot({ chart, caption }: { chart: Chart; caption: Nodes }): ReactNode {
  const text = useText(lessonText);
  const language = useLanguage((state) => state.language);
  const all = chart.series.flatMap(({ points }) => points);
  const x = scaleOf(
    chart.x,
    all.map((point) => point[0]),
    [LEFT, RIGHT],
  );
  const y = scaleOf(
    chart.y,
    all.map((point) => point[1]),
    [BOTTOM, TOP],
  );
  const path = line(
    (point) => x.at(point[0]),
    (point) => y.at(point[1]),
  );
  const description = chart.series.map(({ label, points }) =>
    text.series(label[language], exact(points[0]?.[1] ?? 0), exact(points.at(-1)?.[1] ?? 0)),
  );
  return (
    <figure className="plot">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={[text.plot(chart.y.label[language], chart.x.label[language]), ...description].join(' ')}
      >
        {y.ticks.map((tick) => (
          <g key={tick} transform={`translate(0 ${y.at(tick)})`}>
            <line x1={LEFT} x2={RIGHT} />
            <text x={LEFT - 6} y={4} textAnchor="end">
              {short(tick)}
            </text>
          </g>
        ))}
        {x.ticks.map((tick) => (
          <g key={tick} transform={`translate(${x.at(tick)} 0)`}>
            <line y1={TOP} y2={BOTTOM} />
            <text y={BOTTOM + 15} textAnchor="middle">
              {short(tick)}
            </text>
          </g>
        ))}
        <text className="plot-axis" y={12}>
          {chart.y.label[language]}
        </text>
        <text className="plot-axis" x={RIGHT} y={HEIGHT - 4} textAnchor="end">
          {chart.x.label[language]}
        </text>
        {chart.series.map(({ points }, index) => (
          <path key={index} data-series={index} d={path(points) ?? ''} />
        ))}
      </svg>
      <ul className="plot-legend">
        {chart.series.map(({ label }, index) => (
          <li key={index}>
            <svg viewBox="0 0 24 8" aria-hidden>
              <path data-series={index} d="M0 4H24" />
            </svg>
            {label[language]}
          </li>
        ))}
      </ul>
      <Numbers chart={chart} />
      <figcaption>
        <Prose prose={caption} />
      </figcaption>
    </figure>
  );
}
