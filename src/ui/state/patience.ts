/** How long the player waits for something to happen. */
import type { MasterBelief } from '../../engine/inspect/sentinel-frame';
import type { NetworkFrame } from '../../world/api';

/** Longer than any of the presets' time-outs, so that nothing happening in it means that all is settled. */
export const PATIENCE_SECONDS = 30;

/**
 * After an election without a winner, the master stays down until some Sentinel may stand again: by default, for six
 * minutes. These are the microseconds that are left of that, or 0 if nobody is waiting so.
 */
export function untilRetry({ at, nodes }: NetworkFrame): number {
  const beliefs = nodes.flatMap(({ state, sentinel }) => (state === 'up' && sentinel?.masters) || []);
  // A Sentinel that is cut off may wait for a failover that the others have already carried out.
  const isTended = ({ name, configEpoch }: MasterBelief): boolean =>
    beliefs.some(
      (other) => other.name === name && (other.failover !== null || other.configEpoch > configEpoch),
    );
  const waits = beliefs
    .filter((belief) => belief.odown && !isTended(belief))
    .map(({ notBefore }) => Math.max(0, (notBefore ?? at) - at));
  return waits.length > 0 ? Math.min(...waits) : 0;
}
