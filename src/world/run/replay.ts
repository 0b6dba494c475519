import type { Aspect, Divergence, Entry, Output, RunLine, SavedRun, TraceId } from '../api';
import { type Action, isInstruction, isTalk } from '../console/action';
import { displayLine } from '../console/words';
import { part } from '../machines/parts';
import { loadParser } from './prepare';
import type { Pacer } from '../common/pacer';
import type { Runner } from './runner';
import { differenceOf, MODEL, type Story } from './story';

const MAX_ENTRIES = 1000;
/** Each client keeps so many, however much the others have said since. */
const OWN_ENTRIES = 20;
/** The last few lines of a replay or a paste have their frames drawn at once: they are stepped next. */
export const DRAWN_LINES = 3;

export interface Replayed {
  /** As much of the run as was replayed. */
  run: SavedRun;
  /** When each of its lines was over. */
  ends: number[];
  traceIds: (TraceId | null)[];
  entries: Entry[];
  diverged: Divergence | null;
  /** It was stopped in the middle of a command, so the world is no longer that of `run`. */
  abandoned: boolean;
}

function recent(entries: Entry[]): Entry[] {
  const counts = new Map<Entry['client'], number>();
  const kept = entries.toReversed().filter(({ client }, age) => {
    const newer = counts.get(client) ?? 0;
    counts.set(client, newer + 1);
    return age < MAX_ENTRIES || (client !== null && newer < OWN_ENTRIES);
  });
  return kept.reverse();
}

function compare(saved: RunLine, present: RunLine): Aspect | undefined {
  const answered = saved.reply === undefined || present.reply === undefined || saved.reply === present.reply;
  return answered ? differenceOf(saved.outcome, present.outcome) : 'reply';
}

function compareEnding(run: SavedRun, story: Story): Divergence | null {
  const aspect = differenceOf(run.outcome, story.outcome);
  if (aspect) return { line: null, in: aspect };
  const unchecked = run.header.model !== MODEL && (run.outcome ?? run.lines.at(-1)?.outcome) === undefined;
  return unchecked && story.hangsOnChance ? { line: null, in: 'unchecked' } : null;
}

/** Lets time pass until a line is due. */
export async function approach(runner: Runner, saved: RunLine): Promise<Action> {
  await runner.driver.idle(saved.at);
  await loadParser();
  const action = part('parser').parseLine(saved.text);
  // On another version the line before may take longer than it did, and this one then waits as if typed ahead.
  const job = runner.traffic.jobs.get(saved.client);
  if (job && isTalk(action) && !job.givesWayTo(action)) await runner.driver.outwait(job);
  return action;
}

/** Plays a run into a new world, each line at its own time, until it ends or the runner is interrupted. */
export async function replay(runner: Runner, pacer: Pacer, run: SavedRun, drawn: boolean): Promise<Replayed> {
  const lines: RunLine[] = [];
  const ends: number[] = [];
  const traceIds: (TraceId | null)[] = [];
  let entries: Entry[] = [];
  let diverged: Divergence | null = null;
  let abandonedAt: number | null = null;
  let index = 0;
  pacer.overall = ({ fraction }) => ({
    task: 'replay',
    fraction: Math.min(1, (index + (fraction ?? 0)) / Math.max(1, run.lines.length)),
  });

  for (const saved of run.lines) {
    if (pacer.due) await pacer.pause({ task: 'replay', fraction: 0 });
    const action = await approach(runner, saved);
    entries.push(...runner.takeBackground());
    if (runner.interrupted) break;

    const { prompt } = runner.client(saved.client);
    const entry = {
      client: saved.client,
      prompt,
      input: displayLine(saved.text),
      line: index,
      at: runner.now,
    };
    // This release will not run the line. It is kept, so that the run stays whole for one that will.
    const keepUnrun = (output: readonly Output[]): void => {
      diverged ??= { line: index, in: 'refused' };
      lines.push(saved);
      ends.push(runner.now);
      traceIds.push(null);
      entries.push({ ...entry, output: [...output], trace: null, landmarks: [] });
    };
    if (isInstruction(action)) {
      const last = drawn && index >= run.lines.length - DRAWN_LINES;
      const outcome = await runner.perform(saved.client, saved.text, action, last);
      const { line, output, trace, landmarks, left, waited } = outcome;
      const whole = line?.text === saved.text;
      const aspect = whole && compare(saved, line);
      if (aspect) diverged ??= { line: index, in: aspect };
      if (line) {
        // What was saved stays as the record of how the line went. What was not saved is filled in.
        const { reply = line.reply, outcome: stood = line.outcome } = saved;
        lines.push(whole ? { ...saved, ...(reply && { reply }), ...(stood && { outcome: stood }) } : line);
        ends.push(outcome.end);
        traceIds.push(trace);
        entries.push({
          ...entry,
          input: whole ? entry.input : displayLine(line.text),
          output,
          trace,
          landmarks,
          left,
          waited,
        });
      }
      if (!line && !outcome.abandoned) keepUnrun(output);
      if (outcome.abandoned) {
        abandonedAt = outcome.end;
        break;
      }
    } else keepUnrun(action.kind === 'say' ? action.output : []);
    if (entries.length > 4 * MAX_ENTRIES) entries = recent(entries);
    index++;
  }

  if (abandonedAt === null) {
    await runner.driver.idle(run.now);
    entries.push(...runner.takeBackground());
    if (!runner.interrupted) diverged ??= compareEnding(run, runner.story);
  }
  return {
    run: { header: run.header, lines, now: abandonedAt ?? runner.now },
    ends,
    traceIds,
    entries: recent(entries),
    diverged,
    abandoned: abandonedAt !== null,
  };
}
