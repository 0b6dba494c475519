/** What is stored or shared about a run beside its lines. The worker validates the header and the lines. */
import * as v from 'valibot';
import type { KeyRef } from '../../../world/api';
import type { LIMITS } from '../../../world/limits';
import { BREAKPOINTS, HOLDS } from '../clock';
import { MILESTONES } from '../../features/topology/store';
import { OVERVIEWS } from '../../features/topology/views';
import { Versus } from '../versus';
import { PICTURES } from '../../views/slots/store';

const whole = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(whole, v.minValue(0));
const counts = v.pipe(v.array(v.unknown()), v.maxLength(10_000), v.array(count));

/** Where the player stood: see its store. */
const Step = v.object({
  trace: v.string(),
  position: v.pipe(whole, v.minValue(-1)),
  opened: counts,
  past: v.boolean(),
});

/** The same for the player of a topology. A preset starts before time 0. */
const Cursor = v.object({
  at: v.nullable(v.pipe(v.number(), v.finite())),
  stop: v.nullable(v.string()),
  heartbeats: v.boolean(),
  app: v.boolean(),
});

const Key = v.object({
  db: count,
  key: v.custom<KeyRef['key']>((key) => typeof key === 'string' && !/[^\0-\xff]/.test(key)),
});

const LAST_CLIENT: (typeof LIMITS)['clients'] = 99;

/** A part that may be absent, and is taken to be if it cannot be read. */
function spare<T extends v.GenericSchema>(schema: T) {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

const Parts = v.object({
  view: v.fallback(
    v.picklist(['key', 'keyspace', 'clients', 'loop', 'script', 'expiry', 'eviction', 'memory', 'disk']),
    'key',
  ),
  db: v.fallback(count, 0),
  key: v.fallback(v.nullable(Key), null),
  pinned: v.fallback(v.boolean(), false),
  /** A command took the stage to the view, which therefore does not hold it. */
  followed: spare(v.boolean()),
  /** Where the view's parts were paged to. */
  offsets: spare(counts),
  step: spare(Step),
  hold: v.fallback(v.nullable(v.picklist(HOLDS)), null),
  breakpoints: v.fallback(v.array(v.picklist(BREAKPOINTS)), () => []),
  example: v.fallback(v.nullable(v.string()), null),
  versus: spare(Versus),
  /** The console tab in use. */
  client: spare(v.pipe(count, v.minValue(1), v.maxValue(LAST_CLIENT))),
  // The rest are there only with several machines, or a lab.
  overview: spare(v.nullable(v.picklist(OVERVIEWS))),
  slots: spare(v.object({ picture: v.picklist(PICTURES), key: v.nullable(v.string()) })),
  node: spare(count),
  cursor: spare(Cursor),
  milestones: spare(v.array(v.picklist(MILESTONES))),
});

/** Reading one never fails, since a place is not worth a run: a part that is wrong goes back to how it began. */
export const Place = v.fallback(Parts, () => v.parse(Parts, {}));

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

export function readRecord(stored: unknown): RunRecord | null {
  const read = v.safeParse(RunRecord, stored);
  return read.success ? read.output : null;
}

/** Those of the hashes that no stored run loads. A record that cannot be read may need any. */
export function unneededFiles(hashes: string[], stored: unknown[]): string[] {
  const records = stored.map(readRecord);
  if (!records.every((record) => record !== null)) return [];
  const needed = new Set(records.flatMap(({ files = [] }) => files));
  return hashes.filter((hash) => !needed.has(hash));
}
