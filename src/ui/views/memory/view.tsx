import type { ReactNode } from 'react';
import type { Frames, Request } from '../../../world/api';
import type { RunState } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { pictureIn, showsCensus } from '../board/pictures';
import { MemoryView } from './MemoryView';

/** Milliseconds between looks at a count that traffic has outdated. */
const OUTDATED_MS = 300;

export const request = (state: RunState): Request => ({
  memory: { count: showsCensus(pictureIn(state, 'memory')) },
  series: true,
});

/** Each answer does one slice of a count. */
export function recheck({ memory }: Frames): number | null {
  return memory?.outdated ? (memory.counting === null ? OUTDATED_MS : 0) : null;
}

export function View({ frames: { memory, series }, live, details }: ViewProps): ReactNode {
  return memory && <MemoryView frame={memory} series={series ?? null} {...{ live, details }} />;
}
