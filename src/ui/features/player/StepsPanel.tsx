import type { ReactNode } from 'react';
import { usePreferences } from '../../state/preferences';
import { StepDetails } from '../../narration/steps';
import { useLanguage, useText } from '../../kit/text/language';
import { StepList } from './StepList';
import { usePlayer } from '../../state/cursor';
import { playerText } from './text';
import { useTimeline } from './useTimeline';
import { titleOf } from './wording';
import './steps-panel.css';

function Details(): ReactNode {
  const text = useText(playerText);
  const { trace, stop } = useTimeline();
  const step = stop?.kind === 'step' ? trace?.steps[stop.from] : undefined;
  return (
    <div className="steps-details" data-stop={stop?.kind} tabIndex={0} role="group" aria-label={text.details}>
      {step ? (
        <StepDetails step={step} />
      ) : (
        <p className="soft">{stop?.kind === 'fold' ? text.foldDetails : text.noDetails}</p>
      )}
    </div>
  );
}

export function StepsPanel(): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = playerText[language];
  const shown = usePlayer((player) => player.shown);
  const details = usePreferences((preferences) => preferences.details);
  const hasSteps = Boolean(shown?.trace.steps.length);
  return (
    <section className="steps-panel">
      <header>
        <h2 className="panel-title">{text.steps}</h2>
        {shown && <code className="steps-title">{titleOf(shown, language)}</code>}
      </header>
      {hasSteps ? <StepList /> : <p className="steps-empty">{shown ? text.noSteps : text.stepsToCome}</p>}
      {hasSteps && details && <Details />}
    </section>
  );
}
