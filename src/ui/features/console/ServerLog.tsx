import type { ReactElement } from 'react';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { TEXT } from './screen/text';

/** What the server has written to its log, over all its restarts. It covers the terminal. */
export function ServerLog(): ReactElement {
  const text = useText(TEXT);
  const lines = useRun(({ frames }) => frames.log);

  return (
    <div className="console-log" role="region" aria-label={text.log} tabIndex={0}>
      <ol lang="en">
        {lines?.map((line) => (
          <li key={line.number} data-warning={line.warning}>
            {line.text}
          </li>
        ))}
      </ol>
    </div>
  );
}
