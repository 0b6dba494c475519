import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import { useRun } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { ClientsView } from './ClientsView';

export const request = (): Request => ({ clients: true });

export function View({ frames: { clients }, live }: ViewProps): ReactNode {
  const eventful = useRun(
    ({ shown }) => shown?.trace.steps.some(({ target }) => target === 'clients') ?? false,
  );
  return clients && <ClientsView frame={clients} live={live} eventful={eventful} />;
}
