import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NetworkFrame, NodeFrame } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { submit } from '../../state/commands';
import { loadEmpty } from '../../state/load';
import { useRun } from '../../state/store';
import { selectClient } from '../../state/transcript';
import { work } from '../../state/work';
import { presetLines, SIZES, toolLines, TOOLS } from './lines';
import { slotsText } from './text';
import styles from './slots.module.css';

interface Props {
  frame: NetworkFrame;
  chosen: NodeFrame;
  onRun: (lines: string) => void;
}

async function startLarger(size: number): Promise<void> {
  const version = useRun.getState().status?.version;
  await work('replay', () => loadEmpty(undefined, { view: 'slots' }, 'cluster', version));
  selectClient(1);
  await submit(presetLines(size));
}

export function Tools({ frame, chosen, onRun }: Props): ReactNode {
  const text = useText(slotsText).tools;
  return (
    <Popover button={{ label: text.label, icon: Wrench }}>
      {(close) => (
        <>
          <p className="menu-note">{text.note}</p>
          {TOOLS.map((tool) => (
            <button
              key={tool}
              type="button"
              className="menu-item"
              onClick={() => {
                close();
                onRun(toolLines(frame, chosen)[tool]);
              }}
            >
              {text.names[tool]}
              {tool === 'remove' && <code>{chosen.name}</code>}
            </button>
          ))}
          <p className="menu-note">{text.fresh}</p>
          <div className={styles.sizes}>
            {SIZES.map((size) => (
              <Button
                key={size}
                label={text.nodes(size)}
                onClick={() => {
                  close();
                  void startLarger(size);
                }}
              />
            ))}
          </div>
        </>
      )}
    </Popover>
  );
}
