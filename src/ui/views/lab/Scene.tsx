import { type ReactNode, use, useCallback, useRef } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { Canvas } from '../../kit/canvas/Canvas';
import { LeastText } from '../../kit/canvas/least-text';
import { useSize } from '../../kit/canvas/useSize';
import { SMALLEST_FONT } from '../../kit/drawing/fit';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { Crew } from './Crew';
import { Counts } from './Findings';
import styles from './lab.module.css';
import { layoutScene } from './scenes/layout';
import { WIDE } from './scenes/sheet';
import { labText } from './text';

/** Pixels that the canvas keeps clear round a drawing, and a little more. */
const MARGIN = { x: 30, y: 14 };

interface Props {
  frame: LabFrame;
  details: boolean;
  /** Whether the workers have buttons. */
  steered: boolean;
}

/** The picture, over the checker's counts. */
export function Scene({ frame, details, steered }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  const layout = useCallback((room: Room) => layoutScene(frame, room, language), [frame, language]);
  const room = useRef<HTMLDivElement>(null);
  const size = useSize(room);
  const wanted = use(LeastText);
  // In a talk, a whole scene with smaller text is better than a part of it.
  const fits = size
    ? Math.min((size.width - MARGIN.x) / WIDE.squeezed, (size.height - MARGIN.y) / WIDE.height)
    : Infinity;
  return (
    <section className={styles.scene} data-scene={frame.picture.subject.kind}>
      <div ref={room} className={styles.picture}>
        <LeastText value={wanted && Math.min(wanted, fits * SMALLEST_FONT)}>
          <Canvas layout={layout} scene={frame.lab} steady={false} label={useText(labText).picture} />
        </LeastText>
      </div>
      <Counts frame={frame} details={details} />
      {steered && <Crew frame={frame} />}
    </section>
  );
}
