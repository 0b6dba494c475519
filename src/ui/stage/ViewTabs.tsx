import { ChevronDown, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/Button';
import { Popover } from '../controls/Popover';
import { useText } from '../text/language';
import { showView } from './actions';
import { togglePin, useStage, type View } from './store';
import { stageText } from './text';
import { useRoom } from './useRoom';

const VIEWS: View[] = [
  'key',
  'keyspace',
  'expiry',
  'eviction',
  'memory',
  'disk',
  'loop',
  'clients',
  'script',
];

/** The first few, of which the last gives way to the current one. */
function tabsFor(current: View, count: number): View[] {
  const first = VIEWS.slice(0, count);
  return first.includes(current) ? first : first.with(-1, current);
}

function MoreViews({ views }: { views: View[] }): ReactNode {
  const text = useText(stageText);
  return (
    <Popover placement="bottom-start" button={{ look: 'quiet', icon: ChevronDown, label: text.more }}>
      {(close) =>
        views.map((view) => (
          <button
            key={view}
            type="button"
            className="menu-item"
            onClick={() => {
              showView(view);
              close();
            }}
          >
            <span className="two-lines">
              <strong>{text.views[view]}</strong>
              <span className="soft">{text.about[view]}</span>
            </span>
          </button>
        ))
      }
    </Popover>
  );
}

export function ViewTabs(): ReactNode {
  const text = useText(stageText);
  const current = useStage((stage) => stage.view);
  const pinned = useStage((stage) => stage.pinned);
  const [count, row] = useRoom(VIEWS.length, `${text.views[current]} ${pinned}`);
  const tabs = tabsFor(current, count);
  const others = VIEWS.filter((view) => !tabs.includes(view));
  return (
    <div className="view-tabs">
      <div ref={row} role="tablist" aria-label={text.view}>
        {tabs.map((view) => (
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
      {others.length > 0 && <MoreViews views={others} />}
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
