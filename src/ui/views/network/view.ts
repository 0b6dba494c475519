import type { Request } from '../../../world/api';
import { eventsIn } from '../../state/beats';
import { timeOf } from '../../state/cursor';
import type { RunState } from '../../state/store';
import { ofNetwork, request as network } from '../board/whole';
import { diagram, FIRST_SPAN, LONGEST_GLIDE } from './common/moment';
import { NetworkView } from './NetworkView';
import { type Page, pageFor, pageOfLately, spanWhileRunning } from './common/page';

/** A page's span times the nodes. Beyond it, routine messages would only shade the diagram. */
const MOST_WITH_HEARTBEATS = 40e6;

/** It is the one that was last framed, until the player leaves it. */
function pageAt(state: RunState, at: number): Page {
  const { hold, pace, moment, run, frames } = state;
  const { span } = diagram.of(state);
  // A lesson's text tells what has just happened, so the diagram shows that until the reader steps or zooms.
  const told = run?.lesson && !moment && hold !== null && span === FIRST_SPAN;
  const lately = told ? eventsIn(frames.beats?.behind ?? []).map((event) => event.at) : [];
  const old = frames.history && { from: frames.history.from, span: frames.history.to - frames.history.from };
  return (
    pageOfLately(at, lately, span) ??
    pageFor(at, hold === null ? spanWhileRunning(span, pace) : span, old ?? null)
  );
}

export function request(state: RunState): Request {
  const { heartbeats, app, status } = state;
  const at = timeOf(state);
  const { from, span } = pageAt(state, at);
  const few = span * (status?.nodes.length ?? 0) <= MOST_WITH_HEARTBEATS;
  return {
    ...network(),
    flights: { from: at - LONGEST_GLIDE, to: at + LONGEST_GLIDE, heartbeats, app, limit: 400 },
    history: { from, to: from + span, heartbeats: heartbeats && few, app, thinned: true },
  };
}

export const View = ofNetwork(NetworkView);
