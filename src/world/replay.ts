import type { Entry, Output, RunLine, SavedRun } from './api';
import { isDeed, isTalk } from './console/action';
import { parseLine } from './console/parse';
import { displayLine } from './console/words';
import type { Pacer } from './pacer';
import type { Runner } from './runner';

const MAX_ENTRIES = 1000;
/** The last few lines of a replay or a paste have their frames drawn at once: they are stepped next. */
export const DRAWN_LINES = 3;

export interface Replayed {
  /** As much of the run as was replayed. */
  run: SavedRun;
  /** When each of its lines was over. */
  ends: number[];
  entries: Entry[];
  diverged: number | null;
  /** It was stopped in the middle of a command, so the world is no longer that of `run`. */
  abandoned: boolean;
}

/** Plays a run into a new world, each line at its own time, until it ends or the runner is interrupted. */
export async function replay(runner: Runner, pacer: Pacer, run: SavedRun, drawn: boolean): Promise<Replayed> {
  const lines: RunLine[] = [];
  const ends: number[] = [];
  const entries: Entry[] = [];
  let diverged: number | null = null;
  let abandonedAt: number | null = null;
  let index = 0;
  pacer.overall = ({ fraction }) => ({
    task: 'replay',
    fraction: Math.min(1, (index + (fraction ?? 0)) / Math.max(1, run.lines.length)),
  });

  for (const saved of run.lines) {
    if (pacer.due) await pacer.pause({ task: 'replay', fraction: 0 });
    await runner.driver.idle(saved.at);
    const action = parseLine(saved.text);
    // On another version the line before may take longer than it did, and this one then waits as if typed ahead.
    const job = runner.traffic.jobs.get(saved.client);
    if (job && isTalk(action) && !job.givesWayTo(action)) await runner.driver.outwait(job);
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
      diverged ??= index;
      lines.push(saved);
      ends.push(runner.now);
      entries.push({ ...entry, output: [...output], trace: null, landmarks: [] });
    };
    if (isDeed(action)) {
      const last = drawn && index >= run.lines.length - DRAWN_LINES;
      const outcome = await runner.perform(saved.client, saved.text, action, last);
      const { line, output, trace, landmarks, left } = outcome;
      const whole = line?.text === saved.text;
      if (whole && saved.reply !== undefined && line.reply !== undefined && line.reply !== saved.reply) {
        diverged ??= index;
      }
      if (line) {
        lines.push(whole ? saved : line);
        ends.push(outcome.end);
        entries.push({
          ...entry,
          input: whole ? entry.input : displayLine(line.text),
          output,
          trace,
          landmarks,
          left,
        });
      }
      if (!line && !outcome.abandoned) keepUnrun(output);
      if (outcome.abandoned) {
        abandonedAt = outcome.end;
        break;
      }
    } else keepUnrun(action.kind === 'say' ? action.output : []);
    if (entries.length > 2 * MAX_ENTRIES) entries.splice(0, MAX_ENTRIES);
    index++;
  }

  if (abandonedAt === null) {
    await runner.driver.idle(run.now);
    entries.push(...runner.takeBackground());
  }
  return {
    run: { header: run.header, lines, now: abandonedAt ?? runner.now },
    ends,
    entries: entries.slice(-MAX_ENTRIES),
    diverged,
    abandoned: abandonedAt !== null,
  };
}
