import { ChevronDown, Pin } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { ViewName } from '../../../world/api';
import { useSize } from '../../kit/canvas/useSize';
import { Button } from '../../kit/controls/Button';
import { Popover } from '../../kit/controls/Popover';
import { useLanguage, useText } from '../../kit/text/language';
import { showView } from '../../state/focus';
import { isSeveral } from '../../state/nodes';
import { useRun } from '../../state/store';
import { isWhole, specOf, viewsOf } from '../../state/views';
import { stageText } from './text';
import { useRoom } from './useRoom';

interface Tab {
  name: ViewName;
  title: string;
  about: string;
  show: () => void;
  /** The node that it and the tabs after it are about, if there are several. */
  node?: number;
}

function useTabs(): Tab[] {
  const language = useLanguage((state) => state.language);
  const names = useRun(useShallow(({ status, view }) => [...new Set([...viewsOf(status), view])]));
  const node = useRun(({ status }) => (isSeveral(status) ? status?.node : undefined));
  return names.map((name) => ({
    name,
    title: specOf(name).title[language],
    about: specOf(name).about[language],
    show: () => showView(name),
    node: isWhole(name) ? undefined : node,
  }));
}

/** The first few, of which the last gives way to the current one. */
function fitting(tabs: Tab[], current: Tab, count: number): Tab[] {
  const first = tabs.slice(0, count);
  return first.includes(current) ? first : first.with(-1, current);
}

function MoreViews({ tabs }: { tabs: Tab[] }): ReactNode {
  const text = useText(stageText);
  return (
    <Popover placement="bottom-start" button={{ look: 'quiet', icon: ChevronDown, label: text.more }}>
      {(close) =>
        tabs.map(({ name, title, about, show }) => (
          <button
            key={name}
            type="button"
            className="menu-item"
            onClick={() => {
              show();
              close();
            }}
          >
            <span className="two-lines">
              <strong>{title}</strong>
              <span className="soft">{about}</span>
            </span>
          </button>
        ))
      }
    </Popover>
  );
}

export function ViewTabs(): ReactNode {
  const text = useText(stageText);
  const all = useTabs();
  const name = useRun((state) => state.view);
  const pinned = useRun((stage) => stage.pinned);
  const current = all.find((tab) => tab.name === name)!;
  const bar = useRef<HTMLDivElement>(null);
  const width = useSize(bar)?.width;
  const [count, row] = useRoom(all.length, `${current.title} ${pinned} ${all.length} ${width}`);
  const tabs = fitting(all, current, count);
  const others = all.filter((tab) => !tabs.includes(tab));
  return (
    <div ref={bar} className="view-tabs">
      <div ref={row} role="tablist" aria-label={text.view}>
        {tabs.map((tab, index) => (
          <button
            key={tab.name}
            type="button"
            role="tab"
            aria-label={tab.title}
            aria-selected={tab === current}
            aria-controls="stage"
            title={tab.about}
            data-node={tab.node === tabs[index - 1]?.node ? undefined : tab.node}
            onClick={tab.show}
          >
            {tab.title}
          </button>
        ))}
      </div>
      {others.length > 0 && <MoreViews tabs={others} />}
      {!isWhole(name) && (
        <Button
          look="quiet"
          icon={Pin}
          iconOnly={!pinned || undefined}
          label={pinned ? text.pinned : text.pin}
          title={pinned ? text.unpinHint : text.pinHint}
          aria-pressed={pinned}
          onClick={() => useRun.setState({ pinned: !pinned })}
        />
      )}
    </div>
  );
}
