/** Marks hand-ins one by one, in a worker of their own, which Stop ends. Marks are not stored. */
import { create } from 'zustand';
import { type Assignment, readHandInFile } from '../../../homework/formats';
import { HOMEWORK_LIMITS } from '../../../homework/limits';
import { printable } from '../../../homework/names';
import { MARKING, whyUnread } from '../../../homework/messages';
import type { Localized } from '../../../world/api';
import type { MarkerApi, Result } from '../../../world/homework/api';
import type { WorkerApi } from '../../../world/lessons/api';
import { useLanguage } from '../../kit/text/language';
import { WorkerLine } from '../../state/worker-line';
import { Stopped } from './workers';

/** Well past a file's own limit, and the time that its lessons take. Only a worker that hangs reaches it. */
const patienceFor = (lessonsMs: number): number => 3 * HOMEWORK_LIMITS.fileSeconds * 1000 + 50 * lessonsMs;

export interface Pile {
  titles: string[];
  results: Result[];
  /** Those that are still to be marked. */
  waiting: File[];
  running: boolean;
  problem: Localized | null;
}

const EMPTY: Pile = { titles: [], results: [], waiting: [], running: false, problem: null };

/** By assignment. */
export const usePiles = create<Record<string, Pile>>(() => ({}));

const lines = new Map<string, WorkerLine<WorkerApi>>();

const pileOf = (id: string): Pile => usePiles.getState()[id] ?? EMPTY;

function change(id: string, part: Partial<Pile>): void {
  usePiles.setState({ [id]: { ...pileOf(id), ...part } });
}

async function markFile(
  line: WorkerLine<WorkerApi>,
  marker: MarkerApi,
  given: File,
  patience: number,
): Promise<Result> {
  const file = printable(given.name);
  const watch = setTimeout(() => line.end(new Error('timeout')), patience);
  try {
    const read = await readHandInFile(given);
    if ('cause' in read) return { file, problem: whyUnread(read, 'handIn') };
    return await line.ask(() => marker.mark(file, read));
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return { file, problem: MARKING.failed(String(error)) };
  } finally {
    clearTimeout(watch);
  }
}

/** Until no file waits, or one has cost the worker its life. */
async function markInOneWorker(assignment: Assignment): Promise<void> {
  const { id } = assignment;
  const line = new WorkerLine<WorkerApi>();
  lines.set(id, line);
  try {
    const began = performance.now();
    const marker = await line.ask((worker) => worker.marker());
    const prepared = await line.ask(() => marker.prepare(assignment, useLanguage.getState().language));
    const patience = patienceFor(performance.now() - began);
    change(id, prepared);
    while (!pileOf(id).problem && !line.failure && pileOf(id).waiting.length > 0) {
      const result = await markFile(line, marker, pileOf(id).waiting[0]!, patience);
      change(id, { results: [...pileOf(id).results, result], waiting: pileOf(id).waiting.slice(1) });
    }
    if (line.failure instanceof Stopped) throw line.failure;
  } finally {
    line.end(new Stopped());
  }
}

/** Adds to the pile, and goes on with any that Stop has left. */
export async function markFiles(assignment: Assignment, files: File[]): Promise<void> {
  const { id } = assignment;
  const { running, waiting } = pileOf(id);
  change(id, { waiting: [...waiting, ...files], running: true, problem: null });
  if (running) return;
  try {
    while (!pileOf(id).problem && pileOf(id).waiting.length > 0) await markInOneWorker(assignment);
  } catch (error) {
    if (!(error instanceof Stopped)) change(id, { problem: MARKING.failed(String(error)) });
  }
  change(id, { running: false });
}

export function stopMarking({ id }: Assignment): void {
  lines.get(id)?.end(new Stopped());
}

export function clearMarks({ id }: Assignment): void {
  change(id, EMPTY);
}
