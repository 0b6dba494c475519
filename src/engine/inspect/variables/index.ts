/** A structure reports a step in its own terms. What captions say beyond those is worked out here, if it is wanted. */
import type { StepEvent, StepKind } from '../../steps';
import { INT, INTSET, PACKED, QUICKLIST, SDS, WALKS } from './blocks';
import { BITMAP, GEO } from './overlays';
import type { Setting } from './rules';
import { SKIPLIST } from './skiplist';
import { RAX, STREAM } from './stream';

const RULES = {
  ...INT,
  ...SDS,
  ...PACKED,
  ...INTSET,
  ...QUICKLIST,
  ...WALKS,
  ...SKIPLIST,
  ...RAX,
  ...STREAM,
  ...BITMAP,
  ...GEO,
};

export type DerivedVars = { [K in keyof typeof RULES]: ReturnType<(typeof RULES)[K]> };

export function eventOf(kind: StepKind, facts: object, setting: Setting<object, unknown>): StepEvent {
  const rule = (RULES as Partial<Record<StepKind, (step: object) => object>>)[kind];
  return { kind, vars: rule ? rule({ ...facts, ...setting }) : facts } as StepEvent;
}
