/** Picks the two lines of a failing schedule that explain it. */
import { conflict, EVERY_KEY, type Turn } from './move';

const isStep = ({ move }: Turn): boolean => move.verb === 'step';
/** What a step is known to have touched of the data. */
const onData = (turn: Turn): Turn => ({
  ...turn,
  reads: turn.reads.filter((name) => name !== EVERY_KEY),
  writes: turn.writes.filter((name) => name !== 'work' && name !== 'channel'),
});

/**
 * A line that a worker ran before it was interrupted, and the line of another that then made it out of date. Null if
 * no worker ran in the middle of another's job.
 */
export function racedIn(turns: Turn[]): [Turn, Turn] | null {
  const pause = turns.findIndex(({ move }) => move.verb === 'pause');
  const pairs = turns.flatMap((turn, at) => {
    const { worker } = turn.move;
    const later = turns.slice(at + 1).filter(isStep);
    const switched = isStep(turn) && !turn.endsJob && later[0]?.move.worker !== worker;
    if (pause >= 0 ? at !== pause : !switched) return [];
    const mine = turns.slice(0, at + 1).filter((other) => isStep(other) && other.move.worker === worker);
    const job = mine.slice(mine.findLastIndex(({ endsJob }) => endsJob) + 1);
    const others = later.filter(({ move }) => move.worker !== worker);
    // A pause undoes what took the lease, which comes early. A switch undoes what was read last.
    const firsts = pause >= 0 ? job : job.reverse();
    return firsts.flatMap((first) => others.map((second): [Turn, Turn] => [first, second]));
  });
  return (
    pairs.find(([first, second]) => conflict(onData(first), onData(second))) ??
    pairs.find(([first, second]) => conflict(first, second)) ??
    pairs.find(([first, second]) => first.label === second.label) ??
    pairs[0] ??
    null
  );
}
