import { type ReactNode, useCallback } from 'react';
import type { Request, TrackingFrame } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import type { ViewProps } from '../../state/views';
import { EmptyView, ServerFrame } from '../board/ServerFrame';
import { layoutTracking } from './layout';
import { trackingText } from './text';

export const request = (): Request => ({ tracking: true });

function Table({ frame, live }: { frame: TrackingFrame; live: boolean }): ReactNode {
  const text = useText(trackingText);
  const language = useLanguage((state) => state.language);
  const layout = useCallback((room: Room) => layoutTracking(frame, room, language), [frame, language]);
  return (
    <ServerFrame view="tracking" text={text} facts={<span>{text.facts(frame.tracking, frame.sent)}</span>}>
      <Canvas layout={layout} scene="tracking" steady={!live} label={text.diagram} />
    </ServerFrame>
  );
}

export function View({ frames: { tracking }, live }: ViewProps): ReactNode {
  const text = useText(trackingText);
  if (tracking === undefined) return null;
  return tracking ? <Table frame={tracking} live={live} /> : <EmptyView view="tracking" text={text} />;
}
