/**
 * Every moment that the engine can report. A mechanism names its own kinds, and the facts that it gives with each.
 * Offsets and sizes are in bytes. Buckets, positions and ranks count as Redis does.
 */
import type { AclSteps } from './acl/steps';
import type { DerivedVars } from './inspect/variables';
import type { MemorySteps } from './memory/steps';
import type { OverlaySteps } from './overlays/steps';
import type { DiskSteps } from './persistence/steps';
import type { LinkedSteps } from './releases/6.2/linked-steps';
import type { PrevlenSteps } from './releases/6.2/ziplist-steps';
import type { FieldSteps } from './releases/fields/steps';
import type { BucketSteps } from './releases/valkey-9.1/hashtable/steps';
import type { ScriptSteps } from './scripting/steps';
import type { ServerSteps } from './server/steps';
import type { DictSteps } from './structures/steps/dict';
import type { IntsetSteps } from './structures/steps/intset';
import type { ListpackSteps } from './structures/steps/listpack';
import type { QuicklistSteps } from './structures/steps/quicklist';
import type { SdsSteps } from './structures/steps/sds';
import type { SkiplistSteps } from './structures/steps/skiplist';
import type { RaxSteps, StreamSteps } from './structures/steps/stream';
import type { WalkSteps } from './structures/steps/walk';
import type { TrackingSteps } from './tracking/steps';
import type { ValueSteps } from './values/steps';

export interface StepFacts
  extends
    AclSteps,
    TrackingSteps,
    RaxSteps,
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
    FieldSteps,
    IntsetSteps,
    QuicklistSteps,
    DictSteps,
    BucketSteps,
    WalkSteps,
    SkiplistSteps {
  /** Stands for the steps past the trace's limit. */
  'trace.rest': { count: number };
  /** Stands for those of them that lie before a landmark, which is kept. */
  'trace.skip': { count: number };
}

export type StepKind = keyof StepFacts;

/**
 * What a step's captions and frames are given: its facts, unless `inspect/variables/` derives more from them. Keys,
 * members and values are bytes until they leave the recorder as text for display.
 */
export interface StepVars extends Omit<StepFacts, keyof DerivedVars>, DerivedVars {}

/** A kind with its variables, as a union that narrows on `kind`. */
export type StepEvent = { [K in StepKind]: { kind: K; vars: StepVars[K] } }[StepKind];
