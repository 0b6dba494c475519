import { FloatingPortal, useFloating } from '@floating-ui/react';
import { Fragment, type ReactNode } from 'react';
import { anchored } from '../controls/floating';
import type { Tip } from '../drawing/shapes';
import styles from './canvas.module.css';

export function TipCard({ tip, anchor, scale }: { tip: Tip; anchor: Element; scale: number }): ReactNode {
  const { refs, floatingStyles } = useFloating({
    elements: { reference: anchor },
    ...anchored(6),
  });
  const fontSize = Math.min(18, Math.max(13, 10 * scale));
  return (
    <FloatingPortal>
      <div
        ref={refs.setFloating}
        role="tooltip"
        className={styles.tip}
        style={{ ...floatingStyles, fontSize }}
      >
        <strong>{tip.heading}</strong>
        <dl>
          {tip.rows.map((row, index) => (
            <Fragment key={index}>
              <dt data-tone={row.tone ?? 'plain'}>{row.code}</dt>
              <dd>{row.meaning}</dd>
            </Fragment>
          ))}
        </dl>
        {tip.note && <p>{tip.note}</p>}
      </div>
    </FloatingPortal>
  );
}
