import { diffArrays } from 'diff';
import type { Step, Trace } from '../api';
import type { Both, PairedTrace } from './api';

const nameOf = ({ target, kind }: Step): string => `${target}/${kind}`;

/** Lines up the steps as a diff lines up two texts: those that both versions take are taken together. */
export function pairTraces(own: Trace, other: Trace): PairedTrace {
  const left = { own: [...own.steps], other: [...other.steps] };
  const pairs = diffArrays(left.own.map(nameOf), left.other.map(nameOf)).flatMap(
    ({ added, removed, value }) =>
      value.map((): Both<Step | null> => ({
        own: added ? null : left.own.shift()!,
        other: removed ? null : left.other.shift()!,
      })),
  );
  return {
    ...own,
    // Where only the twin works inside a value, that is still worth watching.
    lead: own.lead ?? (other.lead === 'key' ? 'key' : null),
    steps: pairs.map((pair) => pair.own ?? pair.other!),
    twin: { before: other.before, after: other.after, loop: other.loop, pairs },
  };
}
