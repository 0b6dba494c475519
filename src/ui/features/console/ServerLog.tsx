import { type ReactElement, useEffect, useState } from 'react';
import type { LogLine } from '../../../world/api';
import { serverLog, useSession } from './session';
import { useText } from '../../kit/text/language';
import { TEXT } from './text';

const same = (a: LogLine[], b: LogLine[]): boolean =>
  a.length === b.length && a.at(-1)?.text === b.at(-1)?.text;

/** What the server has written to its log, over all its restarts. It covers the terminal. */
export function ServerLog(): ReactElement {
  const text = useText(TEXT);
  const [lines, setLines] = useState<LogLine[]>([]);

  useEffect(() => {
    const read = (): void =>
      void serverLog().then((fresh) => setLines((old) => (same(old, fresh) ? old : fresh)));
    read();
    return useSession.subscribe((now, before) => now.status !== before.status && read());
  }, []);

  return (
    <div className="console-log" role="region" aria-label={text.log} tabIndex={0}>
      <ol lang="en">
        {lines.map((line) => (
          <li key={line.number} data-warning={line.warning}>
            {line.text}
          </li>
        ))}
      </ol>
    </div>
  );
}
