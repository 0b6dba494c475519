/**
 * Every moment that the engine can report, with its variables. Keys, members and values arrive here as
 * bytes and leave the recorder as text for display. Offsets and sizes are in bytes. Buckets, positions
 * and ranks count as Redis does; a skiplist's `level` counts from 1, as the diagrams do.
 */
import type { MemorySteps } from './memory/steps';
import type { OverlaySteps } from './overlays/steps';
import type { DiskSteps } from './persistence/steps';
import type { LinkedSteps } from './releases/6.2/linked-steps';
import type { PrevlenSteps } from './releases/6.2/ziplist-steps';
import type { ScriptSteps } from './scripting/steps';
import type { ServerSteps } from './server/steps';
import type { DictSteps } from './structures/steps/dict';
import type { IntsetSteps } from './structures/steps/intset';
import type { ListpackSteps } from './structures/steps/listpack';
import type { QuicklistSteps } from './structures/steps/quicklist';
import type { SdsSteps } from './structures/steps/sds';
import type { SkiplistSteps } from './structures/steps/skiplist';
import type { StreamSteps } from './structures/steps/stream';
import type { WalkSteps } from './structures/steps/walk';
import type { ValueSteps } from './values/steps';

export interface StepVars
  extends
    StreamSteps,
    MemorySteps,
    DiskSteps,
    OverlaySteps,
    ScriptSteps,
    ServerSteps,
    SdsSteps,
    ValueSteps,
    ListpackSteps,
    PrevlenSteps,
    LinkedSteps,
    IntsetSteps,
    QuicklistSteps,
    DictSteps,
    WalkSteps,
    SkiplistSteps {
  /** Stands for the steps past the trace's limit. */
  'trace.rest': { count: number };
}

export type StepKind = keyof StepVars;

/** A kind with its variables, as a union that narrows on `kind`. */
export type StepEvent = { [K in StepKind]: { kind: K; vars: StepVars[K] } }[StepKind];
