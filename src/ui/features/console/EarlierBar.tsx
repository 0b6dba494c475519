import { type ReactElement, useMemo } from 'react';
import { useStore } from 'zustand';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { consoleView } from './controller';
import { linesBefore, showEarlier, showLatest } from './earlier';
import { TEXT } from './screen/text';

/** At the top of the scrollback, says that there is more and fetches it. */
export function EarlierBar({ onDone }: { onDone: () => void }): ReactElement | null {
  const text = useText(TEXT);
  const firstLine = useStore(consoleView, (state) => state.firstLine);
  const client = useRun((state) => state.client);
  const paged = useRun(({ page }) => page !== null);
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
