/**
 * Two versions under one console. The run belongs to one of them. Its twin is a second world, of the other
 * version, that is given the same lines at the same times. Nothing of the twin is saved: it is a replay.
 */
import type { Scene, Step, Trace } from '../../engine/inspect/frames';
import type { Version } from '../../engine/machine/profile';
import type { Encoding } from '../../engine/values/encoding';
import type { Entry, Opened, Output } from '../api';

export interface KeyFacts {
  encoding: Encoding;
  /** As `MEMORY USAGE` reports it. */
  memory: number;
  /** The size of its ziplist or listpack, if it is just one. */
  packed: number | null;
}

/** `own` is of the run's version, and `other` of its twin's. */
export interface Both<T> {
  own: T;
  other: T;
}

/** A side is null where there is no such key. */
export interface KeyDifference extends Both<KeyFacts | null> {
  label: string;
}

/** What came of a line in the two versions, as far as it is not the same. */
export interface Difference {
  versions: Both<Version>;
  replies: Both<Output[]> | null;
  /** Of its first key, unless an earlier line has told just this. */
  key: KeyDifference | null;
}

export interface Versus {
  version: Version;
  /** Only the replies to so many lines are compared, and then the twin is dropped. */
  lines?: number;
}

/** While there is a twin, a line's `steps` are those of both versions, in one order. */
export interface PairedTrace extends Trace {
  twin: {
    before: Scene;
    after: Scene;
    loop: Trace['loop'];
    /** For each of `steps`: what each version does there, if anything. */
    pairs: Both<Step | null>[];
  };
}

export interface VersionsApi {
  /** Replays the run's lines on another version, as a new run. The caller keeps the old one. */
  switchTo(version: Version): Promise<Opened>;
  /**
   * Builds a twin, or with null drops it, and returns the run's transcript with its `differs`. Later updates
   * come marked, until another run is opened. Null if that was stopped, or the twin could not be built.
   */
  compareWith(versus: Versus | null, transcript: Entry[]): Promise<Entry[] | null>;
}
