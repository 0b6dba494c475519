/** What is stored about a run beside its lines. The worker validates the header and the lines. */
import * as v from 'valibot';
import type { KeyRef } from '../../world/api';
import { BREAKPOINTS, HOLDS } from '../clock/store';

const Place = v.object({
  view: v.picklist(['key', 'keyspace']),
  db: v.number(),
  key: v.nullable(
    v.object({ db: v.number(), key: v.custom<KeyRef['key']>((key) => typeof key === 'string') }),
  ),
  pinned: v.boolean(),
  hold: v.nullable(v.picklist(HOLDS)),
  breakpoints: v.array(v.picklist(BREAKPOINTS)),
  example: v.nullable(v.string()),
});

/** Where the user stood in a run. */
export type Place = v.InferOutput<typeof Place>;

export const RunRecord = v.object({
  version: v.literal(1),
  id: v.string(),
  header: v.unknown(),
  now: v.number(),
  lineCount: v.number(),
  lastLine: v.string(),
  /** Unix milliseconds. */
  savedAt: v.number(),
  place: Place,
});

export type RunRecord = v.InferOutput<typeof RunRecord>;
