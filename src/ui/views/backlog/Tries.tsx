import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NetworkFrame } from '../../../world/network/api';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { type DataNode, placesIn } from './places';
import { backlogText } from './text';

interface Props {
  frame: NetworkFrame;
  source: DataNode;
  onRun: (lines: string) => void;
}

/** A cut alone would only hold the bytes back, so the connection is closed first. */
function linesFor(
  frame: NetworkFrame,
  source: DataNode,
): Record<keyof typeof backlogText.en.tries, string | false> {
  const on = `:on ${source.port}`;
  const linked = placesIn(frame, source).findLast(({ node, seen }) => seen && node.state === 'up')?.node.port;
  return {
    write: source.role === 'master' && source.kind === 'redis' && `${on} 100 SET filler ${'x'.repeat(70)}`,
    pause: linked !== undefined && `:on ${linked} CLIENT KILL TYPE master\n:isolate ${linked}`,
    heal: frame.links.some(({ cut }) => cut) && ':heal',
    small: `${on} CONFIG SET repl-backlog-size 16kb`,
    usual: `${on} CONFIG SET repl-backlog-size 1mb`,
    add: source.kind === 'redis' && `:add node --replicaof 127.0.0.1 ${source.port}`,
  };
}

export function Tries({ frame, source, onRun }: Props): ReactNode {
  const text = useText(backlogText);
  return (
    <Popover button={{ label: text.try, icon: FlaskConical }}>
      {(close) =>
        Object.entries(linesFor(frame, source)).map(([name, lines]) => (
          <button
            key={name}
            type="button"
            className="menu-item"
            disabled={!lines}
            onClick={() => {
              close();
              if (lines) onRun(lines);
            }}
          >
            {text.tries[name as keyof typeof text.tries]}
          </button>
        ))
      }
    </Popover>
  );
}
