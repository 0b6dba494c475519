import { Pencil } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { Canvas } from '../../kit/canvas/Canvas';
import { Shapes } from '../../kit/canvas/Shapes';
import { Button } from '../../kit/controls/Button';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { roomFor } from '../board/marks';
import { layoutScript, layoutSource, type Subject } from './layout';
import { scriptText } from './text';
import board from '../board/board.module.css';
import styles from './script.module.css';

export function Running({ frame, steps, waiters, onEdit }: Subject & { onEdit: () => void }): ReactNode {
  const text = useText(scriptText);
  const language = useLanguage((state) => state.language);
  const layout = useCallback(
    (room: Room) => layoutScript({ frame, steps, waiters }, roomFor({ ...room, language, details: false })),
    [frame, steps, waiters, language],
  );
  return (
    <Canvas layout={layout} scene="script" steady label={text.listing}>
      <div className={board.tools}>
        <Button icon={Pencil} label={text.edit} onClick={onEdit} />
      </div>
    </Canvas>
  );
}

const ignore = (): void => {};

/** The editor is not made of shapes, so Share takes this unseen drawing of its code. */
export function Poster({ source }: { source: string }): ReactNode {
  const drawing = useMemo(() => layoutSource(source), [source]);
  return (
    <svg className={styles.poster} data-poster aria-hidden>
      <Shapes drawing={drawing} onPoint={ignore} />
    </svg>
  );
}
