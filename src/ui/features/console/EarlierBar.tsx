import { type ReactElement, useMemo } from 'react';
import { useStore } from 'zustand';
import { useRun } from '../../state/current';
import { useSession } from './session';
import { useText } from '../../kit/text/language';
import { consoleView } from './controller';
import { linesBefore, showEarlier, showLatest } from './earlier';
import { TEXT } from './text';

/** At the top of the scrollback, says that there is more and fetches it. */
export function EarlierBar({ onDone }: { onDone: () => void }): ReactElement | null {
  const text = useText(TEXT);
  const firstLine = useStore(consoleView, (state) => state.firstLine);
  const client = useSession((state) => state.client);
  const paged = useSession(({ page }) => page !== null);
  const lines = useRun(({ run }) => run?.lines);
  const hidden = useMemo(() => linesBefore(firstLine, client, lines ?? []), [firstLine, client, lines]);
  if (hidden.length === 0 && !paged) return null;

  const button = (label: string, action: () => unknown): ReactElement => (
    <button
      type="button"
      onClick={() => {
        action();
        onDone();
      }}
    >
      {label}
    </button>
  );
  return (
    <div className="console-earlier console-actions">
      <span>{hidden.length > 0 ? text.hidden(hidden.length) : text.paged}</span>
      {hidden.length > 0 && button(text.showEarlier, () => showEarlier(hidden, 'last'))}
      {hidden.length > 0 && button(text.showFirst, () => showEarlier(hidden, 'first'))}
      {paged && button(text.showLatest, showLatest)}
    </div>
  );
}
