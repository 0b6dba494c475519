/** The beats around the player's place in time. */
import { useMemo } from 'react';
import type { Beat, BeatName, Frames, Message, NetworkEvent } from '../../world/api';
import { useRun } from './store';

export interface BeatsAround {
  /** Up to the player's place, and beyond it. Messages are not listed. */
  behind: Beat[];
  ahead: Beat[];
  events: NetworkEvent[];
  /** The beat that the player stands on, or else the last one before it. */
  current: Beat | undefined;
  message: Message | null;
}

const isNamed = (beat: BeatName, name: BeatName | undefined): boolean =>
  beat.kind === name?.kind && beat.site === name.site && beat.occurrence === name.occurrence;

export const eventsIn = (beats: Beat[]): NetworkEvent[] =>
  beats.flatMap((beat) => ('event' in beat ? beat.event : []));

/** Of the beats of one instant, those after the named one are still ahead. */
export function beatsAround(
  beats: Frames['beats'],
  here: Beat[] | undefined,
  name: BeatName | undefined,
): BeatsAround {
  const { behind: all = [], ahead = [] } = beats ?? {};
  const count =
    all.findLastIndex((beat) => beat.at === all.at(-1)?.at && isNamed(beat, name)) + 1 || all.length;
  const behind = all.slice(0, count);
  const sent = here?.find((beat) => isNamed(beat, name));
  return {
    behind,
    ahead: [...all.slice(count), ...ahead],
    events: eventsIn(behind),
    current: sent ?? behind.at(-1),
    message: sent && 'message' in sent ? sent.message : null,
  };
}

export function useBeats({ beats, beatsHere }: Frames): BeatsAround {
  const name = useRun(({ framed }) => framed.moment?.beat);
  return useMemo(() => beatsAround(beats, beatsHere, name), [beats, beatsHere, name]);
}
