import type { RunLine } from '../api';

/** Something that happens: an event, a message that leaves, a line of a lab's code, or a piece of a server's work. */
export interface BeatName {
  /** The kind of an event or of a landmark, or `message`, `line` or `command`. */
  kind: string;
  site: string;
  /** From 0, among those of this kind and site in one instant. */
  occurrence: number;
}

/** A place in a run. It holds no counter that a new step or timer would shift, so it can be stored. */
export interface Moment {
  /** The last line that has begun, or -1. */
  line: number;
  /** Virtual microseconds. Null is when that line was over. */
  at: number | null;
  /** Which of the things that happen then is meant. */
  beat?: BeatName;
  /** Inside a piece of work: a kind of step, or `before` or `after`, and which of that kind, from 0. */
  step?: { kind: string; occurrence: number };
}

/** A moment whose time is known. The world is as it was after all that happened at that time. */
export interface Instant extends Moment {
  at: number;
}

export function instantAt(lines: readonly RunLine[], at: number): Instant {
  return { line: lines.findLastIndex((line) => line.at <= at), at };
}
