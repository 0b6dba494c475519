/** All that the shell needs around a view of the whole run. See `useOverviewParts`. */
import type { ReactNode } from 'react';
import type { Site } from '../../../world/api';
import { usePreferences } from '../../state/preferences';
import { useSession } from '../../state/transcript';
import { chooseNode } from '../../state/nodes';
import { EventCaption } from './player/EventCaption';
import { EventsPanel } from './player/EventsPanel';
import { useMoment } from './player/moment';
import { useMounted } from './player/mounted';
import { TimePlayer } from './player/TimePlayer';
import { injectFault, runHere } from './player/transport';
import './player/time.css';

export { Experiments } from '../suggestions/Experiments';
export { ACTIONS } from './player/keys';

const choose = (site: Site): void => void chooseNode(Number(site));

export function Picture(): ReactNode {
  const module = useMounted();
  const { moment } = useMoment();
  const node = useSession(({ status }) => String(status?.node));
  const details = usePreferences((preferences) => preferences.details);
  if (!module || !moment) return null;
  const { frame, events, live } = moment;
  return (
    <module.View
      {...{ frame, events, node, live, details }}
      event={events.at(-1) ?? null}
      onChoose={choose}
      onRun={runHere}
      onFault={injectFault}
    />
  );
}

export function Caption(): ReactNode {
  const parts = { Caption: EventCaption, ...useMounted() };
  return <parts.Caption />;
}

export function Player(): ReactNode {
  const parts = { Player: TimePlayer, ...useMounted() };
  return <parts.Player />;
}

export function Side(): ReactNode {
  const parts = { Side: EventsPanel, ...useMounted() };
  return <parts.Side />;
}
