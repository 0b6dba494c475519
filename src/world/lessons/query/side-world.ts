import type { RunHeader, SavedRun } from '../../api';
import type { Pacer } from '../../common/pacer';
import { Timeline } from '../../run/timeline';
import { Stopped } from '../mistakes/problems';

/** A reply is read as data, so little of it need be printed. */
const replyLimit = { lines: 1000, characters: 100_000 };

/** Lets other messages in if it is time to, and throws `Stopped` if one of them asked for that. */
export async function breathe(pacer: Pacer): Promise<void> {
  if (pacer.due) await pacer.pause({ task: 'replay', fraction: null });
  if (pacer.stopped) throw new Stopped();
}

export function emptyWorld(header: RunHeader, pacer: Pacer, drawn: boolean): Timeline {
  return new Timeline(header, pacer, { replyLimit, drawn, aside: true });
}

/** A world that has been through `run`, and that nobody sees. */
export async function copyOf(run: SavedRun, pacer: Pacer, drawn = false): Promise<Timeline> {
  const copy = emptyWorld(run.header, pacer, drawn);
  await copy.load(run);
  await breathe(pacer);
  return copy;
}
