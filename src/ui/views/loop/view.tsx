import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import type { ViewProps } from '../../state/views';
import { LoopView } from './LoopView';

export const request = (): Request => ({ loop: true });

export function View({ frames: { loop } }: ViewProps): ReactNode {
  return loop && <LoopView frame={loop} />;
}
