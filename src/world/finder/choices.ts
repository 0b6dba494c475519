/** What may happen next in a schedule, and how much of the search's allowance each thing uses up. */
import type { Scope } from '../../labs/kit/trial';
import type { History } from './history';
import type { Move } from './move';
import type { Rig } from './rig';

/** No schedule waits longer than this at once, in milliseconds. */
const LONGEST_PAUSE = 120_000;
/** How often time may pass because everybody is waiting. */
const STANDSTILLS = 2;

export interface Option {
  move: Move;
  /** It is a forced switch, a pause or a crash. */
  forced: boolean;
}

export interface Choices {
  /** The worker that is in the middle of a job and could go on. To move another is to force a switch. */
  current: string | null;
  /** Those that keep to one worker come first. */
  options: Option[];
}

export function choicesAt(rig: Rig, history: History, scope: Required<Scope>): Choices {
  const cast = Object.entries(scope.jobs).flatMap(([name, jobs]) => {
    const { crashed, op, begun, busy } = rig.worker(name);
    if (crashed || rig.jobsDone(name) >= jobs) return [];
    if (!op) return history.mayHaveJob(name) ? [{ name, busy, blocked: false, waiting: false }] : [];
    return [{ name, busy, blocked: begun, waiting: begun || history.spins(name, op.label) }];
  });
  const ready = cast.filter(({ waiting }) => !waiting);
  const mover = history.turns.findLast(({ move }) => move.verb === 'step')?.move.worker;
  // The switch that follows a pause or an outage is part of it.
  const paused = history.turns.at(-1)?.move.verb === 'outage' || (mover && rig.worker(mover).paused);
  const current = (!paused && ready.find(({ name, busy }) => name === mover && busy)?.name) || null;
  const stuck = ready.length === 0;
  const waits = history.count(({ move, overdue }) => move.verb === 'wait' || overdue);
  const patient = stuck && waits < STANDSTILLS + scope.rest.times;

  const options: Option[] = cast
    .toSorted((a, b) => Number(b.name === mover) - Number(a.name === mover))
    .map(({ name, waiting, blocked }) => ({
      move: { verb: 'step', worker: name },
      forced: waiting ? !(blocked && patient) : current !== null && name !== current,
    }));

  const lease = Math.min(rig.longestLease ?? 0, LONGEST_PAUSE - 1000);
  const pastLeases = lease && 1000 * Math.ceil(lease / 1000 + 1);
  if (cast.length > 0 && patient && pastLeases && !cast.some(({ blocked }) => blocked))
    options.push({ move: { verb: 'wait', worker: null, ms: pastLeases }, forced: false });
  if (!stuck && !ready.some(({ busy }) => busy) && waits < scope.rest.times)
    options.push({ move: { verb: 'wait', worker: null, ms: scope.rest.ms }, forced: false });

  const ms = Math.max(pastLeases, scope.rest.ms);
  for (const { name: worker, busy } of ready) {
    if (!busy || rig.worker(worker).paused) continue;
    if (scope.crashes.includes(worker)) options.push({ move: { verb: 'crash', worker }, forced: true });
    if (scope.pauses && ms > 0) options.push({ move: { verb: 'pause', worker, ms }, forced: true });
  }
  for (const [worker, { recoveryMs }] of rig.scene.machines) {
    const up = history.count(({ move }) => move.worker === worker) === 0;
    if (up && cast.length > 0 && scope.crashes.includes(worker))
      options.push({ move: { verb: 'outage', worker, ms: recoveryMs }, forced: true });
  }
  return { current, options };
}
