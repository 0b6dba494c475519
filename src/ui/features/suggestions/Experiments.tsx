import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { useMoment } from '../topology/player/moment';
import { suggest } from './experiments';
import { timeText } from '../../narration/events/text';
import { injectFault, runHere } from '../topology/player/transport';
import './suggestions.css';

export function Experiments(): ReactNode {
  const text = useText(timeText);
  const frame = useMoment(({ moment }) => moment?.frame);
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
