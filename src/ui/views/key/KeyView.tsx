import { type ReactNode, useCallback } from 'react';
import type { KeyFrame, Part } from '../../../world/api';
import { useReleases } from '../../narration/releases/store';
import { useLanguage, useText } from '../../kit/text/language';
import { Canvas } from '../../kit/canvas/Canvas';
import styles from '../../kit/chrome/chrome.module.css';
import { Legend, type Sign } from '../../kit/chrome/Legend';
import { Pager } from '../../kit/chrome/Pager';
import type { Room } from '../../kit/drawing/shapes';
import { Chain } from './Chain';
import { Heading } from './Heading';
import { layoutValue, partName } from './layout';
import { Meters } from './Meters';
import { keyText } from './text';

interface Props {
  /** Its `value` must not be null. */
  frame: KeyFrame;
  details: boolean;
  /** Absent while a recorded step is shown. */
  onPage?: (part: number, offset: number) => void;
  onRun: (line: string) => void;
}

function signsOf(part: Part['part'], details: boolean): Sign[] {
  if (part === 'skiplist') return details ? ['backward'] : ['update', 'backward'];
  return part === 'quicklist' || part === 'linkedlist' ? ['prev'] : [];
}

export function KeyView({ frame, details, onPage, onRun }: Props): ReactNode {
  const text = useText(keyText);
  const language = useLanguage((state) => state.language);
  const { name } = frame;
  const value = frame.value!;
  const releases = useReleases(value.parts.some(({ part }) => part === 'linkedlist'));
  const layout = useCallback(
    (room: Room) => layoutValue(value, { ...room, language, details, releases }, onPage),
    [value, language, details, onPage, releases],
  );
  const scene = [name.db, name.key, value.converting, partName(value.parts[0]!)].join(' ');
  const legend = <Legend signs={value.parts.flatMap(({ part }) => signsOf(part, details))} />;
  return (
    <div
      className={styles.frame}
      data-view="key"
      data-encoding={value.encoding}
      data-converting={value.converting}
    >
      <div className={styles.view}>
        <Heading name={name} value={value} />
        <div className={styles.row}>
          <Chain value={value} details={details} />
          {!details && legend}
        </div>
        <Canvas
          layout={layout}
          scene={scene}
          steady={!onPage}
          label={text.diagram(name.label, text.types[value.type], value.encoding)}
        >
          <Meters limits={value.limits} onRun={onRun} />
          {value.parts.map(
            (part, index) =>
              onPage &&
              part.part !== 'int' && (
                <Pager
                  key={partName(part)}
                  name={text.pages[part.part === 'overlay' ? part.overlay : part.part]}
                  page={part.page}
                  onMove={(offset) => onPage(index, offset)}
                />
              ),
          )}
          {details && legend}
        </Canvas>
      </div>
    </div>
  );
}
