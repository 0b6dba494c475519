import type { ChapterName } from '../../narration/chapters';
import type { Captions } from './captions';

export type Part =
  | ('client' | 'loop' | 'keyspace' | 'object' | 'memory' | 'timer' | 'buffer' | 'backlog' | 'process')
  | ('cache' | 'disk' | 'child' | 'replica');

/** The arrows of the map. */
export type Road =
  | 'request'
  | 'reply'
  | 'lookup'
  | 'pointer'
  | 'log'
  | 'stream'
  | 'write'
  | 'fsync'
  | 'send'
  | 'fork'
  | 'save';

/** One thing that happens on a command's way through the server. */
export interface Beat {
  /** With the beat's place among those of its kind, this names it in a stored place. */
  kind: string;
  chapter: ChapterName;
  /** The part that it is about, and the arrow by which it came there. */
  part: Part;
  road?: Road;
  /** The client's number or the replica's port, if `part` is one of several. */
  which?: number;
  key?: string;
  /** Something goes, or goes wrong. */
  loss?: boolean;
  /** What travels, if not the command. Null if nothing does. */
  token?: string | null;
  /** The last of the trace's steps that have been taken: see `stops.ts`. */
  position: number;
  /** Only after the reply: when it happened, or null if it is still to come. */
  at?: number | null;
  says: (text: Captions) => string;
}

export interface NamedBeat extends Beat {
  id: string;
}

export function named(beats: Beat[]): NamedBeat[] {
  return beats.map((beat, index) => ({
    ...beat,
    id: `${beat.kind} ${beats.slice(0, index).filter(({ kind }) => kind === beat.kind).length}`,
  }));
}
