import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import type { ViewProps } from '../../state/views';
import { ExpiryView } from './ExpiryView';

export const request = (): Request => ({ expiry: true, series: true });

export function View({ frames: { expiry, series }, live, details }: ViewProps): ReactNode {
  return expiry && <ExpiryView frame={expiry} series={series ?? null} {...{ live, details }} />;
}
