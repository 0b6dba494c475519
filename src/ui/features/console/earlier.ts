/** The lines that the transcript no longer holds. The run still has them, so a replay on the side brings them back. */
import type { RunLine } from '../../../world/api';
import { ask, unlessTooHeavy } from '../../state/connection';
import { useRun } from '../../state/store';
import { work } from '../../state/work';

/** Well within what a transcript holds, so that the first line is among them. */
const FIRST_PAGE = 500;

/** The indices of the client's lines that come before this one. */
export function linesBefore(line: number, client: number, lines: readonly RunLine[]): number[] {
  const found: number[] = [];
  for (let index = 0; index < Math.min(line, lines.length); index++)
    if (lines[index]!.client === client) found.push(index);
  return found;
}

/** Shows the first or the last of these lines in place of the present ones. */
export function showEarlier(hidden: number[], from: 'first' | 'last'): Promise<void> {
  const { client, epoch } = useRun.getState();
  const last = from === 'first' ? hidden.findLast((line) => line < hidden[0]! + FIRST_PAGE) : hidden.at(-1);
  return work('replay', async () => {
    const entries = await unlessTooHeavy(ask((world) => world.transcript(last! + 1)));
    const now = useRun.getState();
    if (entries && now.client === client && now.epoch === epoch) useRun.setState({ page: { entries, from } });
  });
}

export function showLatest(): void {
  if (useRun.getState().page) useRun.setState({ page: null });
}
