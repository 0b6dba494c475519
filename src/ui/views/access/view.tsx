import { type ReactNode, useCallback } from 'react';
import type { Request } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import type { ViewProps } from '../../state/views';
import { EmptyView, ServerFrame } from '../board/ServerFrame';
import { layoutAccess, type Subject } from './layout';
import { accessText } from './text';

export const request = (): Request => ({ access: true });

function Gates({ subject, live }: { subject: Subject; live: boolean }): ReactNode {
  const text = useText(accessText);
  const language = useLanguage((state) => state.language);
  const layout = useCallback((room: Room) => layoutAccess(subject, room, language), [subject, language]);
  return (
    <ServerFrame
      view="access"
      text={text}
      facts={subject.account && <span>{text.account(subject.account)}</span>}
    >
      <Canvas layout={layout} scene="access" steady={!live} label={text.diagram} />
    </ServerFrame>
  );
}

export function View({ frames: { access }, live }: ViewProps): ReactNode {
  const text = useText(accessText);
  if (!access) return null;
  return access.subject ? (
    <Gates subject={access.subject} live={live} />
  ) : (
    <EmptyView view="access" text={text} />
  );
}
