import { type ReactNode, useRef } from 'react';
import type { LabFrame, Violation } from '../../../world/labs/api';
import { useSize } from '../../kit/canvas/useSize';
import { formatCount } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { amount } from './Findings';
import { CHART_TITLE, layoutTimeline, LEFT } from './layout';
import { labText, useSay } from './text';
import styles from './lanes.module.css';

interface Props {
  frame: LabFrame;
  onOpen: (violation: Violation) => void;
}

/** A swim lane for each worker, over the charts. */
export function Lanes({ frame, onOpen }: Props): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const layout = size && layoutTimeline(frame, size);
  const kinds = new Set(layout?.lanes.flatMap(({ paths }) => paths.map(({ kind }) => kind)));
  return (
    <div className={styles.timeline}>
      <div ref={room} className={styles.room}>
        {layout && (
          <svg {...size} role="img" aria-label={text.lanes}>
            {layout.ticks.map(({ x, seconds }) => (
              <g key={seconds}>
                <line x1={x} x2={x} y2={layout.bottom} />
                <text x={x} y={layout.bottom + 12} textAnchor={x > layout.right - 8 ? 'end' : 'middle'}>
                  {seconds} s
                </text>
              </g>
            ))}
            {layout.lanes.map(({ name, y, paths }) => (
              <g key={name} data-lane={name}>
                <text className={styles.name} x={LEFT - 6} y={y + 4} textAnchor="end">
                  {name}
                </text>
                <line x1={LEFT} x2={layout.right} y1={y} y2={y} />
                {paths.map(({ kind, d }) => (
                  <path key={kind} d={d} data-kind={kind} />
                ))}
              </g>
            ))}
            {layout.charts.map(({ name, top, bottom, most, d }) => {
              const count = frame.card.counts[name]!;
              return (
                <g key={name} data-chart={name}>
                  <title>{text.chart(say(count.label), amount(most, count))}</title>
                  <text x={LEFT + 3} y={top + CHART_TITLE - 2}>
                    {say(count.label)}
                    {count.unit && ` (${count.unit})`}
                  </text>
                  <text x={LEFT - 6} y={top + CHART_TITLE + 9} textAnchor="end">
                    {formatCount(most)}
                  </text>
                  <path className={styles.bars} d={d} />
                  <line x1={LEFT} x2={layout.right} y1={bottom} y2={bottom} />
                </g>
              );
            })}
            {layout.incidents.map((x, index) => (
              <line key={index} className={styles.incident} x1={x} x2={x} y2={layout.bottom} />
            ))}
            {frame.running && (
              <line className={styles.now} x1={layout.now} x2={layout.now} y2={layout.bottom} />
            )}
            {layout.marks.map(({ x, y, violation }, index) => (
              <path
                key={index}
                className={styles.mark}
                d={`M${x} ${y - 6}l6 11h-12z`}
                onClick={() => onOpen(violation)}
              >
                <title>{say(violation.detail)}</title>
              </path>
            ))}
          </svg>
        )}
      </div>
      <ul className={styles.legend}>
        {[...kinds].sort().map((kind) => (
          <li key={kind}>
            <i data-kind={kind} />
            {text.kinds[kind]}
          </li>
        ))}
        {[...new Set(frame.incidents.map(({ label }) => say(label)))].map((label) => (
          <li key={label}>
            <i data-incident />
            {label}
          </li>
        ))}
      </ul>
    </div>
  );
}
