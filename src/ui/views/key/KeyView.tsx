import { type ReactNode, use, useCallback, useState } from 'react';
import type { KeyFrame, Limit, Part, ValueFrame } from '../../../world/api';
import { useLanguage, useText } from '../../kit/text/language';
import { Canvas } from '../../kit/canvas/Canvas';
import { Differing } from '../../kit/canvas/differing';
import { usePicking } from '../../kit/canvas/picking';
import styles from '../../kit/chrome/chrome.module.css';
import { Legend, type Sign } from '../../kit/canvas/Legend';
import { Pager } from '../../kit/chrome/Pager';
import type { Item, Room } from '../../kit/drawing/shapes';
import { Chain } from './Chain';
import { showsDeadlines } from './deadlines';
import { Heading } from './Heading';
import { layoutValue, partName, simplified } from './layout';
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

function signsOf({ part }: Part): Sign[] {
  if (part === 'skiplist') return ['backward'];
  return part === 'quicklist' || part === 'linkedlist' ? ['prev'] : [];
}

/** One limit: the count of entries, unless another is nearer and half reached. */
function worthShowing({ limits, converting }: ValueFrame): Limit[] {
  const share = ({ actual, limit }: Limit): number => actual / limit;
  const nearer = limits.find((limit) => share(limit) > Math.max(0.5, share(limits[0]!)));
  return converting ? [] : nearer ? [nearer] : limits.slice(0, 1);
}

export function KeyView({ frame, details, onPage, onRun }: Props): ReactNode {
  const text = useText(keyText);
  const language = useLanguage((state) => state.language);
  const { name } = frame;
  const value = frame.value!;
  const key = `${name.db} ${name.key}`;
  const [unfoldedKey, setUnfoldedKey] = useState<string | null>(null);
  const unfolded = unfoldedKey === key;
  const pickable = usePicking(({ find }) => find);
  const differs = use(Differing);
  const layout = useCallback(
    (room: Room) => {
      const fold = {
        open: unfolded,
        set: (open: boolean) => setUnfoldedKey(open ? key : null),
        needs: (item: Item) => pickable?.(item.data ?? {})?.piece === false || Boolean(differs?.(item)),
      };
      return layoutValue(value, { ...room, language, details }, onPage, fold);
    },
    [value, language, details, onPage, unfolded, key, pickable, differs],
  );
  const scene = [key, unfolded, value.conversion ? 'conversion' : partName(value.parts[0]!)].join(' ');
  const heading = <Heading name={name} value={value} details={details} />;
  return (
    <div
      className={styles.frame}
      data-view="key"
      data-encoding={value.encoding}
      data-converting={value.converting}
    >
      <div className={styles.view}>
        {details && (
          <>
            <div className={styles.row}>{heading}</div>
            <div className={styles.row}>
              <Chain value={value} />
            </div>
          </>
        )}
        <Canvas
          layout={layout}
          scene={scene}
          steady={!onPage}
          label={text.diagram(name.label, text.types[value.type], value.encoding)}
        >
          {!details && heading}
          <Meters limits={details ? value.limits : worthShowing(value)} onRun={onRun} />
          {value.parts.map(
            (part, index) =>
              onPage &&
              ((part === simplified(value).parts[0] && !showsDeadlines(value)) || details || unfolded) &&
              part.part !== 'int' && (
                <Pager
                  key={partName(part)}
                  name={text.pages[part.part === 'overlay' ? part.overlay : part.part]}
                  page={part.page}
                  onMove={(offset) => onPage(index, offset)}
                />
              ),
          )}
          {details && <Legend signs={value.parts.flatMap(signsOf)} />}
        </Canvas>
      </div>
    </div>
  );
}
