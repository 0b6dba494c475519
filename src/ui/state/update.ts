import type { Update } from '../../world/api';
import { holdAtBreakpoint } from './clock';
import { appendLines } from './current';
import { useStage } from './focus';
import { eventStop, toPresent, useCursor } from '../features/topology/store';
import { appendEntries, selectClient, useSession } from './transcript';

/** Takes what the world did into the transcript, the saved run and the clock. */
export function record(update: Update): void {
  const before = useSession.getState().status;
  appendEntries(update.entries);
  useSession.setState({ status: update.status });
  if (update.client !== undefined) selectClient(update.client);
  appendLines(update.lines);
  if (update.lines.length > 0) toPresent();
  if (update.hit || update.event) holdAtBreakpoint(update.hit);
  if (update.event) useCursor.setState({ at: update.event.at, stop: eventStop(update.event) });
  if (update.status.lab && !before?.lab) useStage.setState({ overview: 'lab' });
  else if (update.event || (before?.nodes.length === 1 && update.status.nodes.length > 1))
    useStage.setState(({ overview }) => ({ overview: overview ?? 'network' }));
}
