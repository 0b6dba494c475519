import { type ReactNode, useCallback } from 'react';
import type { ClientsFrame } from '../../../world/api';
import { useLanguage, useText } from '../../kit/text/language';
import { Canvas } from '../../kit/canvas/Canvas';
import { Legend } from '../../kit/canvas/Legend';
import type { Room } from '../../kit/drawing/shapes';
import { usePreferences } from '../../state/preferences';
import { EmptyView, ServerFrame } from '../board/ServerFrame';
import { isQuiet, layoutClients } from './layout';
import { clientsText } from './text';

interface Props {
  frame: ClientsFrame;
  live: boolean;
  /** Whether the command on stage did anything between clients. Then even a quiet moment is drawn. */
  eventful: boolean;
}

export function ClientsView({ frame, live, eventful }: Props): ReactNode {
  const text = useText(clientsText);
  const language = useLanguage((state) => state.language);
  const details = usePreferences((preferences) => preferences.details);
  const layout = useCallback(
    (room: Room) => layoutClients(frame, { ...room, language, details }),
    [frame, language, details],
  );
  const monitored = frame.clients.some(({ state }) => state === 'monitor');
  if (isQuiet(frame) && !eventful && !monitored) return <EmptyView view="clients" text={text} />;
  return (
    <ServerFrame view="clients" text={text} facts={<span>{text.connected(frame.connected)}</span>}>
      <Canvas layout={layout} scene="clients" steady={!live} label={text.diagram}>
        <Legend />
      </Canvas>
    </ServerFrame>
  );
}
