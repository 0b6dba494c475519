import type { ReactNode } from 'react';
import type { Words } from './words';
import styles from './network.module.css';

/** One that may fall on a line is `outlined`, to set it off. */
export function Text({
  text,
  x,
  y,
  anchor,
  size,
  bold,
  tone,
  outlined,
  forecast,
}: Words & { outlined?: boolean }): ReactNode {
  return (
    <text
      className={styles.words}
      x={x}
      y={y + 0.35 * size}
      textAnchor={anchor}
      data-outlined={outlined}
      data-forecast={forecast || undefined}
      fontSize={size}
      fontWeight={bold ? 650 : 450}
      data-event-tone={tone === 'own' ? undefined : tone}
    >
      {text}
    </text>
  );
}
