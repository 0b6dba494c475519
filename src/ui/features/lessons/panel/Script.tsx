import { Check, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../../../kit/text/language';
import { lessonText } from '../text';
import './cards.css';

export function Lines({ script }: { script: string }): ReactNode {
  return (
    <code className="script-lines">
      {script.split('\n').map((line, index) => (
        <span key={index}>{line}</span>
      ))}
    </code>
  );
}

/** Commands that run with a click, if there is an `onRun`, and that have run if there is none. */
export function Script({ script, onRun }: { script: string; onRun?: () => void }): ReactNode {
  const text = useText(lessonText);
  if (!onRun) {
    return (
      <div className="script">
        <Lines script={script} />
        <Check size="1.1em" role="img" aria-label={text.ran} />
      </div>
    );
  }
  return (
    <button type="button" className="script" data-next onClick={onRun}>
      <Lines script={script} />
      <span className="script-run">
        <Play size="0.95em" aria-hidden />
        {text.run}
      </span>
    </button>
  );
}

export function Setup({ script }: { script: string }): ReactNode {
  const text = useText(lessonText);
  return (
    script !== '' && (
      <details className="fold">
        <summary>{text.setup}</summary>
        <Script script={script} />
      </details>
    )
  );
}
