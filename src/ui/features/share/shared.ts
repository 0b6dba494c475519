/** What a link or a file holds. The worker validates the run, and the lessons their place. */
import * as v from 'valibot';
import { Place } from '../../state/storage/place';

export const FORMAT = 1;

/** The files of one `:load` line. */
const Enclosure = v.object({
  hash: v.pipe(v.string(), v.regex(/^[\da-f]{32}$/)),
  files: v.array(
    v.object({
      name: v.string(),
      base64: v.pipe(
        v.string(),
        v.check((text) => text.length % 4 === 0 && !/[^\d+/A-Za-z]/.test(text.replace(/==?$/, ''))),
      ),
    }),
  ),
});

const Shared = v.pipe(
  v.object({
    redscope: v.literal(FORMAT),
    lesson: v.optional(v.unknown()),
    place: v.optional(Place),
    /** The Details switch, which changes the picture. */
    details: v.optional(v.boolean()),
    run: v.optional(v.unknown()),
    enclosed: v.optional(v.array(Enclosure)),
  }),
  v.check(({ lesson, run }) => lesson !== undefined || run !== undefined),
);

export type Shared = v.InferOutput<typeof Shared>;

export type Problem =
  | { cause: 'truncated'; missing: number | null }
  | { cause: 'newer'; format: number }
  | { cause: 'invalid'; path: string }
  | { cause: 'syntax'; message: string }
  | { cause: 'altered' | 'longLink' | 'overCompressed' | 'largeFile' | 'foreign' | 'notRedis' | 'crowded' };

export type Reading = { shared: Shared } | { problem: Problem };

const Marked = v.object({ redscope: v.number() });

export function readShared(json: string): Reading {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    return { problem: { cause: 'syntax', message: (error as SyntaxError).message } };
  }
  if (!v.is(Marked, data)) return { problem: { cause: 'foreign' } };
  if (data.redscope > FORMAT) return { problem: { cause: 'newer', format: data.redscope } };
  const result = v.safeParse(Shared, data, { abortEarly: true });
  if (result.success) return { shared: result.output };
  return { problem: { cause: 'invalid', path: v.getDotPath(result.issues[0]) ?? 'run' } };
}
