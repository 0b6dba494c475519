import { type ReactNode, useCallback } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { Canvas } from '../../kit/canvas/Canvas';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { Crew } from './Crew';
import { Counts } from './Findings';
import styles from './lab.module.css';
import { layoutScene } from './scenes/layout';
import { labText } from './text';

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
  return (
    <section className={styles.scene} data-scene={frame.picture.subject.kind}>
      <Canvas layout={layout} scene={frame.lab} steady={false} label={useText(labText).picture}>
        <Counts frame={frame} details={details} />
      </Canvas>
      {steered && <Crew frame={frame} />}
    </section>
  );
}
