/** What is stored or shared about a run beside its lines. The worker validates the header and the lines. */
import * as v from 'valibot';
import type { KeyRef } from '../../world/api';
import { BREAKPOINTS, HOLDS } from '../clock/store';
import { MILESTONES } from '../topology/store';
import { OVERVIEWS } from '../topology/views';
import { Versus } from '../versions/store';
import { PICTURES } from '../views/slots/store';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const counts = v.pipe(v.array(count), v.maxLength(1000), v.array(count));

/** Where the player stood: see its store. */
const Step = v.object({
  trace: v.pipe(v.string(), v.maxLength(100)),
  position: v.pipe(v.number(), v.safeInteger(), v.minValue(-1)),
  opened: counts,
  past: v.boolean(),
});

/** The same for the player of a topology. */
const Cursor = v.object({
  at: v.nullable(count),
  stop: v.nullable(v.pipe(v.string(), v.maxLength(100))),
  heartbeats: v.boolean(),
  app: v.boolean(),
});

export const Place = v.object({
  view: v.picklist(['key', 'keyspace', 'clients', 'loop', 'script', 'expiry', 'eviction', 'memory', 'disk']),
  db: v.pipe(count, v.maxValue(15)),
  key: v.nullable(
    v.object({
      db: count,
      key: v.custom<KeyRef['key']>((key) => typeof key === 'string' && !/[^\0-\xff]/.test(key)),
    }),
  ),
  pinned: v.boolean(),
  /** A command took the stage to the view, which therefore does not hold it. */
  followed: v.optional(v.boolean()),
  /** Where the view's parts were paged to. */
  offsets: v.optional(counts),
  step: v.optional(Step),
  hold: v.nullable(v.picklist(HOLDS)),
  breakpoints: v.array(v.picklist(BREAKPOINTS)),
  example: v.nullable(v.string()),
  versus: v.optional(Versus),
  // The rest are there only with several machines, or a lab.
  overview: v.optional(v.nullable(v.picklist(OVERVIEWS))),
  slots: v.optional(v.object({ picture: v.picklist(PICTURES), key: v.nullable(v.string()) })),
  node: v.optional(count),
  cursor: v.optional(Cursor),
  milestones: v.optional(v.array(v.picklist(MILESTONES))),
});

/** Where the user stood in a run. */
export type Place = v.InferOutput<typeof Place>;

export const RunRecord = v.object({
  version: v.literal(1),
  id: v.string(),
  header: v.unknown(),
  now: v.number(),
  outcome: v.optional(v.string()),
  lineCount: v.number(),
  /** See `CurrentRun`. */
  borrowed: v.optional(v.number()),
  /** The hashes of the files that it loads. */
  files: v.optional(v.array(v.string())),
  lastLine: v.string(),
  /** Unix milliseconds. */
  savedAt: v.number(),
  place: Place,
});

export type RunRecord = v.InferOutput<typeof RunRecord>;
