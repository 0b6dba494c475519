/** The saved form of a run. Whatever is read back may have been damaged or edited, so all of it is checked. */
import * as v from 'valibot';
import { RELEASES } from '../../engine/machine/profile';
import type { Localized, RunHeader, SavedRun } from '../api';
import { RUN_PROBLEMS } from '../console/messages';
import { displayLine } from '../console/words';
import { LIMITS } from '../common/limits';
import { TOPOLOGIES } from './prepare';

const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

const Format = v.object({ header: v.object({ format: v.number() }) });

const Outcome = v.optional(v.pipe(v.string(), v.regex(/^[\da-f]{4}(\.[\da-f]{4}){2,7}$/)));

const Line = v.object({
  at: whole(0, LIMITS.clock),
  client: whole(1, LIMITS.clients),
  text: v.pipe(v.string(), v.minLength(1), v.maxLength(LIMITS.lineLength), v.regex(/^[^\r\n]*$/)),
  reply: v.optional(v.pipe(v.string(), v.regex(/^[\da-f]{8}$/))),
  outcome: Outcome,
});

const Run = v.object({
  header: v.object({
    format: v.literal(1),
    model: v.optional(whole(1, Number.MAX_SAFE_INTEGER), 1),
    seed: whole(0, Number.MAX_SAFE_INTEGER),
    startDate: whole(0, LIMITS.date),
    profile: v.object({
      release: v.picklist(Object.values(RELEASES)),
      quantum: v.picklist([8, 16]),
      longDoubleBits: v.picklist([64, 113]),
    }),
    topology: v.picklist(TOPOLOGIES),
  }),
  // Counted before any line is looked at.
  lines: v.pipe(v.array(v.unknown()), v.maxLength(LIMITS.lines), v.array(Line)),
  now: whole(0, LIMITS.clock),
  outcome: Outcome,
});

/** A preset is started before time 0, and Redis cannot run before 1970. */
export function tooEarly({ topology, startDate }: RunHeader): boolean {
  return topology !== 'single' && startDate < 60_000;
}

export function readRun(saved: unknown): { run: SavedRun } | { problem: Localized } {
  if (!v.is(Format, saved)) return { problem: RUN_PROBLEMS.notARun };
  if (saved.header.format > 1) return { problem: RUN_PROBLEMS.newer(saved.header.format) };

  const result = v.safeParse(Run, saved, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const path = v.getDotPath(issue) ?? '';
    if (issue.input === undefined) return { problem: RUN_PROBLEMS.missing(path) };
    const received = displayLine(issue.received.slice(0, 40));
    return { problem: RUN_PROBLEMS.invalid(path, issue.expected ?? issue.type, received) };
  }

  const run = result.output;
  if (tooEarly(run.header)) return { problem: RUN_PROBLEMS.tooEarly };
  const early = run.lines.findIndex((line, index) => line.at < (run.lines[index - 1]?.at ?? 0));
  if (early >= 0) return { problem: RUN_PROBLEMS.outOfOrder(early + 1) };
  if (run.now < (run.lines.at(-1)?.at ?? 0)) return { problem: RUN_PROBLEMS.clockBehind };
  return { run };
}
