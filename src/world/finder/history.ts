/**
 * A schedule so far, with a name that all its equivalent orders share. Two neighbouring steps may change places if they
 * are by different workers and neither writes what the other touches. So a step is named by what it did and by the
 * steps that must come before it, and a history by the set of those names.
 */
import { conflict, type Turn } from './move';

const ordered = (a: Turn, b: Turn): boolean =>
  a.move.worker === b.move.worker || a.barrier || b.barrier || conflict(a, b);

export class History {
  readonly turns: Turn[] = [];
  private readonly ids: number[] = [];

  /** `names` is shared by the histories of one search. */
  constructor(private readonly names: Map<string, number>) {}

  get name(): string {
    return this.ids.toSorted((a, b) => a - b).join();
  }

  add(turn: Turn): void {
    const { names, turns, ids } = this;
    const causes = ids.filter((_, at) => ordered(turns[at]!, turn)).sort((a, b) => a - b);
    const name = JSON.stringify([turn.move, turn.label, turn.result, causes]);
    if (!names.has(name)) names.set(name, names.size);
    turns.push(turn);
    ids.push(names.get(name)!);
  }

  count(test: (turn: Turn) => boolean): number {
    return this.turns.filter(test).length;
  }

  /** For a worker with no job, such as the reader of a log: whether anything was written since it last waited for one. */
  mayHaveJob(worker: string): boolean {
    const waited = this.turns.findLastIndex(({ move, label }) => move.worker === worker && label === '');
    return this.turns.slice(waited + 1).some(({ writes }) => writes.length > 0);
  }

  /** Whether a worker is in a loop that waits for others, and is about to ask again although nothing has changed. */
  spins(worker: string, label: string): boolean {
    const mine = (turn: Turn): boolean => turn.move.worker === worker;
    const job = this.turns.slice(this.turns.findLastIndex((turn) => mine(turn) && turn.endsJob) + 1);
    const asked = job.filter((turn) => mine(turn) && turn.label === label);
    const last = asked.at(-1);
    if (!last || last.waits) return false;
    const since = job.slice(job.indexOf(last));
    const changed = since.some((turn) =>
      mine(turn) && turn.move.verb === 'step'
        ? turn.writes.some((name) => name !== 'work')
        : turn.move.verb !== 'step' || conflict(turn, last),
    );
    return !changed && (asked.length > 1 || since.some((turn) => mine(turn) && turn.waits));
  }
}
