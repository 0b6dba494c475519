import type { ReactNode } from 'react';
import type { Mark } from '../../../world/api';
import styles from './canvas.module.css';

const GLYPHS: Record<Mark, string> = {
  current: 'M-1.2-2.2 1.6 0-1.2 2.2Z',
  visited: 'M-2.2 0-.6 1.7 2.2-1.7',
  new: 'M-2.4 0h4.8M0-2.4v4.8',
  removed: 'M-1.8-1.8 1.8 1.8M-1.8 1.8 1.8-1.8',
};

/** A mark's sign for those who cannot tell its colour. */
export function Badge({ mark, x, y }: { mark: Mark; x: number; y: number }): ReactNode {
  return (
    <g className={styles.badge} data-tone={mark} transform={`translate(${x} ${y})`}>
      <circle r={5} />
      <path d={GLYPHS[mark]} />
    </g>
  );
}
