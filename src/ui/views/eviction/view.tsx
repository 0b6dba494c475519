import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import type { ViewProps } from '../../state/views';
import { EvictionView } from './EvictionView';

export const request = (): Request => ({ eviction: true });

export function View({ frames: { eviction }, live, details }: ViewProps): ReactNode {
  return eviction && <EvictionView frame={eviction} series={null} {...{ live, details }} />;
}
