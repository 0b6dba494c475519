import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { useText } from '../text/language';
import { showView } from './actions';
import { togglePin, useStage, type View } from './store';
import { stageText } from './text';

const VIEWS: View[] = ['key', 'keyspace', 'loop', 'clients', 'script'];

export function ViewTabs(): ReactNode {
  const text = useText(stageText);
  const current = useStage((stage) => stage.view);
  const pinned = useStage((stage) => stage.pinned);
  return (
    <div className="view-tabs">
      <div role="tablist" aria-label={text.view}>
        {VIEWS.map((view) => (
          <button
            key={view}
            type="button"
            role="tab"
            aria-selected={view === current}
            aria-controls="stage"
            title={text.about[view]}
            onClick={() => showView(view)}
          >
            {text.views[view]}
          </button>
        ))}
      </div>
      <Button
        look="quiet"
        icon={Pin}
        iconOnly={!pinned || undefined}
        label={pinned ? text.pinned : text.pin}
        title={pinned ? text.unpinHint : text.pinHint}
        aria-pressed={pinned}
        onClick={togglePin}
      />
    </div>
  );
}
