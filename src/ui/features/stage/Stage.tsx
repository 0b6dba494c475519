import { HardDrive, Power } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { Fallible } from '../../kit/controls/Fallible';
import { useLanguage, useText } from '../../kit/text/language';
import { submit } from '../../state/commands';
import { showView } from '../../state/focus';
import { restartLine } from '../../state/nodes';
import { usePreferences } from '../../state/preferences';
import { useGuided } from '../../state/presenting';
import { seenStatus, useRun } from '../../state/store';
import { isWhole, MAP, type PairProps, specOf } from '../../state/views';
import { type Picture, usePicture } from './picture';
import { stageText } from './text';
import './stage.css';

function Stopped(): ReactNode {
  const text = useText(stageText);
  const now = useRun(({ moment }) => moment === null);
  return (
    <div className="invitation">
      <h2>{text.stopped}</h2>
      <p>{text.stoppedBody}</p>
      <div className="invitation-actions">
        {now && (
          <Button
            look="primary"
            icon={Power}
            label={text.restart}
            onClick={() => void submit(restartLine())}
          />
        )}
        <Button icon={HardDrive} label={text.seeDisk} onClick={() => showView('disk')} />
      </div>
    </div>
  );
}

interface Props {
  /** In compare mode, draws the view twice. */
  Pair: ComponentType<PairProps> | undefined;
  children: ReactNode;
}

function Drawn({
  picture: { view, frames, live },
  Pair,
}: Pick<Props, 'Pair'> & { picture: Picture }): ReactNode {
  const language = useLanguage((state) => state.language);
  const details = usePreferences((preferences) => preferences.details);
  const stopped = useRun((state) => seenStatus(state)?.running === false);
  const problem = useRun((state) => state.frames.problem);
  const code = specOf(view ?? 'key').code.use(view !== null);
  if (problem && !(view && frames[view as keyof typeof frames]))
    return <p className="absent">{problem[language]}</p>;
  if (!view || !code) return null;
  if (stopped && live && view !== 'disk' && view !== MAP && !isWhole(view)) return <Stopped />;
  const props = { frames, live, details };
  return Pair ? <Pair view={view} View={code.View} {...props} /> : <code.View {...props} />;
}

export function Stage({ Pair, children }: Props): ReactNode {
  const text = useText(stageText);
  const language = useLanguage((state) => state.language);
  const view = useRun((state) => state.view);
  const ready = useRun((state) => state.ready);
  const seeking = useRun((state) => state.seeking);
  const picture = usePicture();
  return (
    <div
      id="stage"
      role="tabpanel"
      tabIndex={-1}
      aria-label={specOf(view).title[language]}
      aria-busy={seeking}
      data-shows={view}
      data-guided={useGuided()}
    >
      <Fallible
        subject={picture}
        fallback={
          <p className="absent" data-undrawable>
            {text.undrawable}
          </p>
        }
      >
        {ready && <Drawn picture={picture} Pair={Pair} />}
      </Fallible>
      {children}
    </div>
  );
}
