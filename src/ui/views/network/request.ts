import type { Request } from '../../../world/api';
import { timeOf } from '../../state/cursor';
import type { RunState } from '../../state/store';
import { request as network } from '../board/whole';
import { diagram, LONGEST_GLIDE } from './common/moment';

/** The sequence diagram has the messages of so many microseconds before and after the player's moment. */
const AROUND = { before: 60e6, after: 20e6 };

export function sceneRequest(state: RunState): Request {
  const { heartbeats, app } = state;
  const at = timeOf(state);
  return {
    ...network(),
    flights: { from: at - LONGEST_GLIDE, to: at + LONGEST_GLIDE, heartbeats, app, limit: 400 },
  };
}

export function request(state: RunState): Request {
  if (!diagram.of(state).sequence) return sceneRequest(state);
  const at = timeOf(state);
  return {
    ...sceneRequest(state),
    history: { from: at - AROUND.before, to: at + AROUND.after, app: false, limit: 1200 },
  };
}
