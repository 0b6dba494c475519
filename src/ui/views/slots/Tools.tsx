import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NetworkFrame, NodeFrame } from '../../../world/api';
import { Popover } from '../../controls/Popover';
import { useText } from '../../text/language';
import { toolLines, TOOLS } from './lines';
import { slotsText } from './text';

interface Props {
  frame: NetworkFrame;
  chosen: NodeFrame;
  onRun: (lines: string) => void;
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
              {tool === 'remove' && <code>{chosen.port}</code>}
            </button>
          ))}
        </>
      )}
    </Popover>
  );
}
