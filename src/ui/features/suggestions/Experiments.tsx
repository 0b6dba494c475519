import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { timeText } from '../../narration/events/text';
import { injectFault, runHere } from '../../state/seeking';
import { useRun } from '../../state/store';
import { suggest } from './experiments';
import './suggestions.css';

export function Experiments(): ReactNode {
  const text = useText(timeText);
  const frame = useRun(({ frames }) => frames.network);
  const experiments = frame ? suggest(frame) : [];
  if (experiments.length === 0) return null;
  return (
    <section className="try-next">
      <h2 className="panel-title">{text.tryNext}</h2>
      {experiments.map(({ line, question, fault }) => (
        <button
          key={line}
          type="button"
          className="suggestion"
          onClick={() => (fault ? injectFault : runHere)(line)}
        >
          <code>{line}</code>
          <span className="soft">{text.experiments[question]}</span>
        </button>
      ))}
    </section>
  );
}
