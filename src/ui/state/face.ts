/** A line has two sets of steps: what its command did, and how the loop served it. The view picks one. */
import type { Trace, ViewName } from '../../world/api';

const loopFaces = new WeakMap<Trace, Trace>();
const originals = new WeakMap<Trace, Trace>();

export function faceOf(either: Trace, view: ViewName): Trace {
  const trace = originals.get(either) ?? either;
  const { loop, before, after } = trace;
  if (view !== 'loop' || !loop) return trace;
  const face = loopFaces.get(trace) ?? {
    ...trace,
    before: { ...before, loop: loop.before },
    steps: loop.steps,
    after: { ...after, loop: loop.after },
  };
  loopFaces.set(trace, face);
  originals.set(face, trace);
  return face;
}
