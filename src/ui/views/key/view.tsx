import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import { administer } from '../../state/administer';
import { inDialect } from '../../state/dialect';
import { turnPage } from '../../state/focus';
import { useRun } from '../../state/store';
import { compared } from '../../state/versus';
import type { ViewProps } from '../../state/views';
import { Vacant } from '../board/Vacant';
import { KeyView } from './KeyView';

/** The key that is open is always framed, for the sake of the key list. */
export const request = (): Request => ({});

function run(line: string): void {
  administer(inDialect(line, [useRun.getState().status?.version, compared()]));
}

export function View({ frames: { key }, live, details }: ViewProps): ReactNode {
  if (!key?.value) return <Vacant name={key?.name.label} live={live} />;
  return <KeyView frame={key} details={details} onPage={live ? turnPage : undefined} onRun={run} />;
}
