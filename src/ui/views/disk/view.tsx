import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import type { ViewProps } from '../../state/views';
import { DiskView } from './DiskView';

export const request = (): Request => ({ disk: true });

export function View({ frames: { disk }, live, details }: ViewProps): ReactNode {
  return disk && <DiskView frame={disk} live={live} details={details} />;
}
