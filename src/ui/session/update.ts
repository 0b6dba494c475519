import type { Update } from '../../world/api';
import { holdAtBreakpoint } from '../clock/store';
import { appendLines } from '../runs/current';
import { appendEntries, selectClient, useSession } from './store';

/** Takes what the world did into the transcript, the saved run and the clock. */
export function record(update: Update): void {
  appendEntries(update.entries);
  useSession.setState({ status: update.status });
  if (update.client !== undefined) selectClient(update.client);
  appendLines(update.lines);
  if (update.hit) holdAtBreakpoint(update.hit);
}
