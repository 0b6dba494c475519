import type { ReactNode } from 'react';
import type { Exhibit as Value } from '../../../world/labs/api';
import { useText } from '../../kit/text/language';
import { labText } from './text';
import styles from './lanes.module.css';

/** A filter's bits in rows of 128, or its bytes in columns of four, a bucket to a column. */
export function Exhibit({ exhibit: { key, bits, cells, marked } }: { exhibit: Value }): ReactNode {
  const text = useText(labText);
  const [width, height] = bits === 1 ? [4, 4] : [16, 11];
  const rows = bits === 1 ? cells.length / 128 : 4;
  const place = (cell: number): [x: number, y: number] =>
    bits === 1
      ? [(cell % 128) * width, Math.floor(cell / 128) * height]
      : [Math.floor(cell / rows) * width, (cell % rows) * height];
  const path = (used: boolean): string =>
    cells
      .map((value, cell) =>
        value > 0 === used ? `M${place(cell).join(' ')}h${width - 0.7}v${height - 0.7}h${0.7 - width}z` : '',
      )
      .join('');
  const caption = text.exhibit(key, cells.filter(Boolean).length, cells.length, bits);
  return (
    <figure className={styles.exhibit} data-bits={bits}>
      <svg viewBox={`-2 -2 516 ${rows * height + 4}`} role="img" aria-label={caption}>
        <path className={styles.clear} d={path(false)} />
        <path className={styles.set} d={path(true)} />
        {bits === 8 &&
          cells.map((value, cell) => {
            const [x, y] = place(cell);
            return (
              <text key={cell} x={x + 7.6} y={y + 8.3} textAnchor="middle">
                {value > 0 && value.toString(16).padStart(2, '0')}
              </text>
            );
          })}
        {[...new Set(marked)].map((cell) => {
          const [x, y] = place(cell);
          return <rect key={cell} x={x - 1} y={y - 1} width={width + 1.3} height={height + 1.3} />;
        })}
      </svg>
      <figcaption>
        {caption} <i /> {text.marked}
      </figcaption>
    </figure>
  );
}
