import { type RunState, useRun } from '../../../state/store';
import { work } from '../../../state/work';

/** All that standing at a step may change. */
const PLACE = [
  ...(['moment', 'shown', 'latest', 'offer', 'past', 'position', 'opened', 'outside', 'part'] as const),
  ...(['waitedInVain', 'pictures', 'kept'] as const),
];

export interface Loan {
  /** Once the world has come to a stand. */
  state: Promise<RunState>;
  /** Puts the player back where it stood. */
  putBack: () => void;
  /** Also lets it play on, if it was playing. */
  end: () => void;
}

/** Stops the clock and the player, so that the list of steps holds still while it is chosen from and filmed. */
export function borrowPlayer(): Loan {
  const { hold, playing, stretch, epoch } = useRun.getState();
  useRun.setState({ hold: hold ?? 'paused', playing: null, stretch: null });
  let place: Partial<RunState> = {};
  const change = (to: Partial<RunState>): void => {
    if (useRun.getState().epoch === epoch) useRun.setState(to);
  };
  const state = work('wait', () => Promise.resolve()).then(() => {
    const still = useRun.getState();
    place = Object.fromEntries(PLACE.map((name) => [name, still[name]]));
    return still;
  });
  return { state, putBack: () => change(place), end: () => change({ ...place, hold, playing, stretch }) };
}
