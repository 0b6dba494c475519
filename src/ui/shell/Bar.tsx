import { ExternalLink, Fullscreen, Presentation, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { stepsNarrator } from '../features/player/narrators';
import { ShareButton } from '../features/share/Share';
import { ViewTabs } from '../features/stage/ViewTabs';
import { Button } from '../kit/controls/Button';
import { EMBEDDED } from '../kit/embedded';
import { useLanguage, useText } from '../kit/text/language';
import { setPresenting } from '../state/presenting';
import { useRun } from '../state/store';
import { isWhole } from '../state/views';
import { presentText } from './present-text';
import './present.css';

export function PresentButton(): ReactNode {
  const text = useText(presentText);
  return (
    <Button
      look="quiet"
      icon={Presentation}
      label={text.present}
      title={text.hint}
      onClick={() => setPresenting(true)}
    />
  );
}

function toggleFullScreen(): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

/** Stands in for the header while presenting and in an iframe. With no list of steps, it names the command. */
export function Bar({ children }: { children: ReactNode }): ReactNode {
  const text = useText(presentText);
  const language = useLanguage((state) => state.language);
  const shown = useRun((state) => (isWhole(state.view) ? null : state.shown));
  const narration = stepsNarrator.use(shown !== null);
  return (
    <header className="bar">
      <h1 className="clip">{(shown && narration?.titleOf(shown, language)) || 'Redscope'}</h1>
      {children}
      <ViewTabs />
      {EMBEDDED ? (
        <a
          className="button"
          data-look="quiet"
          href={location.pathname + location.hash}
          target="_blank"
          aria-label={text.openWhole}
          title={text.openWhole}
        >
          <ExternalLink aria-hidden />
        </a>
      ) : (
        <>
          <ShareButton />
          {document.fullscreenEnabled && (
            <Button
              look="quiet"
              icon={Fullscreen}
              iconOnly
              label={text.fullScreen}
              onClick={toggleFullScreen}
            />
          )}
          <Button
            look="quiet"
            icon={X}
            iconOnly
            label={text.leave}
            title={text.leaveHint}
            onClick={() => setPresenting(false)}
          />
        </>
      )}
    </header>
  );
}
