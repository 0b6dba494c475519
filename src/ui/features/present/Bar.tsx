import { ExternalLink, Fullscreen, Presentation, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { usePlayer } from '../../state/cursor';
import { EMBEDDED } from '../../kit/embedded';
import { ShareButton } from '../share/Share';
import { Player } from '../../shell/Narration';
import { useNarration } from '../../shell/useNarration';
import { useStage } from '../../state/focus';
import { ViewTabs } from '../stage/ViewTabs';
import { useLanguage, useText } from '../../kit/text/language';
import { setPresenting } from '../../state/presenting';
import { presentText } from './text';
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
export function Bar(): ReactNode {
  const text = useText(presentText);
  const language = useLanguage((state) => state.language);
  const whole = useStage(({ overview }) => overview !== null);
  const shown = usePlayer((player) => (whole ? null : player.shown));
  const narration = useNarration();
  return (
    <header className="bar">
      <h1 className="clip">{(shown && narration?.titleOf(shown, language)) || 'Redscope'}</h1>
      {!EMBEDDED && <Player />}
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
