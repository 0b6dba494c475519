/** What the Network view draws of one moment. */
import { useLayoutEffect, useMemo } from 'react';
import type { Frames, History, Message, NetworkEvent, NetworkFrame } from '../../../../world/api';
import { eventsIn, useBeats } from '../../../state/beats';
import { prefersStillness } from '../../../state/preferences';
import { useRun, viewState } from '../../../state/store';
import { glide, playhead } from './playhead';

/** Further than this, the playhead jumps. */
export const LONGEST_GLIDE = 400_000;
/** While running, a little longer than a tick, so that it does not stall when a frame is late. */
const GLIDE_MS = { running: 130, stepping: 350 };

export const diagram = viewState('network', { sequence: false });

export interface NetworkMoment {
  frame: NetworkFrame;
  /** Up to the player's place, and beyond it. */
  events: NetworkEvent[];
  ahead: NetworkEvent[];
  /** The message that the player stands on. */
  message: Message | null;
  /** Those that are under way at some time in the playhead's glide. */
  flights: Message[];
  /** For the sequence diagram: those of the seconds around, without the routine ones. */
  history: Message[];
}

/** The record learns that a message is held back only when it is due, but a cut in its way can be seen coming. */
function foresee({ messages }: History, { links, nodes }: NetworkFrame, now: number): Message[] {
  const isBlocked = ({ from, to }: Message): boolean =>
    links.some((link) => link.cut && link.from === from && link.to === to) ||
    nodes.some(({ site, state }) => site === to && state === 'off');
  return messages.map((message) =>
    (message.arrivesAt ?? 0) > now && isBlocked(message) ? { ...message, arrivesAt: null } : message,
  );
}

export function useNetworkMoment(frames: Frames): NetworkMoment | null {
  const { network: frame, history, flights } = frames;
  const { events, ahead, message } = useBeats(frames);
  const now = useRun(({ status }) => status?.now ?? 0);
  const at = frame?.at ?? 0;
  useLayoutEffect(() => {
    const near = Math.abs(at - playhead()) <= LONGEST_GLIDE && !prefersStillness();
    glide(at, near ? GLIDE_MS[useRun.getState().hold === null ? 'running' : 'stepping'] : 0);
  }, [at]);
  return useMemo(() => {
    if (!frame || !flights) return null;
    const underWay = foresee(flights, frame, now);
    return {
      frame,
      events,
      ahead: eventsIn(ahead),
      message: underWay.find(({ id }) => id === message?.id) ?? message,
      flights: underWay,
      history: history ? foresee(history, frame, now) : [],
    };
  }, [frame, history, flights, events, ahead, message, now]);
}
