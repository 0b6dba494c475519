/** What is stored or shared about a run beside its lines. The worker validates the header and the lines. */
import * as v from 'valibot';
import { Place } from './place';

export const RunRecord = v.object({
  version: v.literal(1),
  id: v.string(),
  header: v.unknown(),
  now: v.number(),
  outcome: v.optional(v.string()),
  lineCount: v.number(),
  /** See `CurrentRun`. */
  borrowed: v.optional(v.number()),
  rewoundTo: v.optional(v.number()),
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
