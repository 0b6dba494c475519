import type { TraceId } from '../../../world/api';
import { holdClock } from '../../state/clock';
import { ask, unlessTooHeavy } from '../../state/connection';
import { work } from '../../state/work';
import { refreshLive } from '../../state/frames';
import { follow, useStage } from '../../state/focus';
import { recordingOf, standAtFirstStep } from '../../state/present';
import { load, usePlayer } from '../../state/cursor';

/** Shows an earlier command, or a turn of the cron, from its first step. The world stays as it is. */
export function stepAgain(id: TraceId): void {
  void work('replay', async () => {
    const trace = await unlessTooHeavy(ask((world) => world.trace(id)));
    if (!trace) return;
    const { latest, offer } = usePlayer.getState();
    const newest = id === (offer ?? latest)?.id;
    useStage.setState({ overview: null });
    load(recordingOf({ id, trace }), newest ? 'latest' : 'past');
    if (!useStage.getState().pinned) {
      // The past has its own frames, so the stage keeps its key for the return to the present.
      if (newest) follow(trace);
      else if (trace.lead && useStage.getState().view !== 'loop') useStage.setState({ view: trace.lead });
    }
    standAtFirstStep(trace);
    holdClock('stepping');
    refreshLive();
  });
}
