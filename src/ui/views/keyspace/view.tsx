import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import { openKey, turnPage } from '../../state/focus';
import type { RunState } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { Vacant } from '../board/Vacant';
import { KeyspaceView } from './KeyspaceView';

export const request = ({ db, offsets }: RunState): Request => ({
  keyspace: { db, offsets: offsets.keyspace },
});

export function View({ frames: { keyspace }, live, details }: ViewProps): ReactNode {
  if (!keyspace || (live && keyspace.keys.used === 0)) return <Vacant live={live} />;
  return (
    <KeyspaceView
      frame={keyspace}
      details={details}
      onPage={live ? turnPage : undefined}
      onOpenKey={openKey}
    />
  );
}
