/** The views of the whole run, if it has any, and then a trail: the map of a server, and the view within it. */
import { Pin } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { ViewName } from '../../../world/api';
import { useSize } from '../../kit/canvas/useSize';
import { Button } from '../../kit/controls/Button';
import { useLanguage, useText } from '../../kit/text/language';
import { showView } from '../../state/focus';
import { isSeveral } from '../../state/nodes';
import { useRun } from '../../state/store';
import { isWhole, MAP, specOf, viewsOf } from '../../state/views';
import { stageText } from './text';
import { useRoom } from './useRoom';
import { ViewMenu } from './ViewMenu';

export function ViewTabs(): ReactNode {
  const text = useText(stageText);
  const language = useLanguage((state) => state.language);
  const view = useRun((state) => state.view);
  const pinned = useRun((state) => state.pinned);
  const all = useRun(
    useShallow(({ status }) => [...new Set<ViewName>([...viewsOf(status).filter(isWhole), MAP, view])]),
  );
  const node = useRun(({ status }) =>
    isSeveral(status) ? status?.nodes.find(({ port }) => port === status.node)?.name : undefined,
  );
  const bar = useRef<HTMLDivElement>(null);
  const width = useSize(bar)?.width;
  const [count, row] = useRoom(all.length, `${view} ${language} ${pinned} ${all.length} ${width}`);
  // Where room is short, the menu has the rest.
  const kept = [...new Set([view, MAP, ...all])].slice(0, count);
  const within = view !== MAP && !isWhole(view);
  return (
    <div ref={bar} className="view-tabs">
      <div ref={row} role="tablist" aria-label={text.view}>
        {all
          .filter((name) => kept.includes(name))
          .map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-label={specOf(name).title[language]}
              aria-selected={name === view}
              aria-controls="stage"
              title={specOf(name).about[language]}
              data-node={name === MAP ? node : undefined}
              data-within={(within && name === view && count > 1) || undefined}
              onClick={() => showView(name)}
            >
              {specOf(name).title[language]}
            </button>
          ))}
      </div>
      <ViewMenu />
      {within && (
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
