import type { TraceId } from '../../world/api';
import { holdClock } from '../clock/store';
import { ask, unlessTooHeavy } from '../session/connection';
import { work } from '../session/work';
import { refreshLive } from '../stage/live';
import { follow, useStage } from '../stage/store';
import { recordingOf, standAtFirstStep } from './present';
import { load, usePlayer } from './store';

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
