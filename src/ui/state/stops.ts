/**
 * The places where the player can stand in a trace. A position is an index into the trace's steps, with
 * -1 before them and their count after them, so it keeps its meaning when the view or a fold changes.
 */
import type { Frame, Landmark, Scene, Step, StepKind, Trace, ViewName } from '../../world/api';

type View = ViewName;

export const BEFORE = -1;

/** Covers the positions `from` to `to`. Only a `fold` covers several. */
export interface Stop {
  kind: 'before' | 'step' | 'fold' | 'after';
  from: number;
  to: number;
  /** For a step of an opened fold: where that fold begins. */
  fold?: number;
}

const HOME: Record<Step['target'], View | null> = {
  value: 'key',
  keys: 'keyspace',
  expires: 'keyspace',
  companion: null,
  clients: 'clients',
  loop: 'loop',
  script: 'script',
  access: 'access',
  tracking: 'tracking',
  expiry: 'expiry',
  eviction: 'eviction',
  memory: 'memory',
  disk: 'disk',
};

export function isMain(step: Step, view: View): boolean {
  return HOME[step.target] === view || step.also?.view === view;
}

/** A skiplist's dict is a side matter, unless it does all the work on the value, as for `ZSCORE`. */
function mainAmong(steps: Step[], view: View): (step: Step) => boolean {
  const alone = view === 'key' && !steps.some(({ target }) => target === 'value');
  return (step) => isMain(step, view) || (alone && step.target === 'companion');
}

function frameOf(step: Step | undefined, view: View): Frame | undefined {
  return step?.also?.view === view ? step.also : step?.frame;
}

/** Each run of steps that are not the view's own becomes one stop, unless `opened` has its beginning. */
export function stopsOf(steps: Step[], view: View, opened: number[]): Stop[] {
  const stops: Stop[] = [{ kind: 'before', from: BEFORE, to: BEFORE }];
  let fold: number | null = null;
  const main = mainAmong(steps, view);
  steps.forEach((step, index) => {
    fold = main(step) ? null : (fold ?? index);
    if (fold === null) stops.push({ kind: 'step', from: index, to: index });
    else if (opened.includes(fold)) stops.push({ kind: 'step', from: index, to: index, fold });
    else if (fold === index) stops.push({ kind: 'fold', from: index, to: index });
    else stops[stops.length - 1] = { kind: 'fold', from: fold, to: index };
  });
  return [...stops, { kind: 'after', from: steps.length, to: steps.length }];
}

export function indexAt(stops: Stop[], position: number): number {
  return stops.findIndex(({ to }) => position <= to);
}

export function frameIn(scene: Scene, view: View): Frame | null {
  return (scene as Partial<Record<View, Frame | null>>)[view] ?? null;
}

/** Null where the trace has no frame of this view. */
export function frameAt(trace: Trace, stop: Stop, view: View): Frame | null {
  switch (stop.kind) {
    case 'before':
    case 'after':
      return frameIn(trace[stop.kind], view);
    case 'step':
      return frameOf(trace.steps[stop.from], view) ?? null;
    case 'fold':
      return frameOf(trace.steps[stop.from - 1], view) ?? frameIn(trace.before, view);
  }
}

/** The next of the view's own steps after `position`, or else the end. */
export function nextMain(steps: Step[], view: View, position: number): number {
  const main = mainAmong(steps, view);
  const next = steps.findIndex((step, index) => index > position && main(step));
  return next === -1 ? steps.length : next;
}

const LANDMARK_STEPS: Record<Landmark['kind'], StepKind[]> = {
  rehashStart: ['dict.grow', 'dict.shrink'],
  rehashEnd: ['rehash.done'],
  conversion: ['convert.start'],
  expiry: ['key.expire'],
  eviction: ['evict.victim'],
  defrag: ['defrag.start'],
  fork: ['fork.start'],
  childDone: ['fork.reap'],
};

/** The step at which a landmark was reached, or the end if that lies past the trace's limit. */
export function positionOf(steps: Step[], landmark: Landmark): number {
  const position = steps.findIndex(
    ({ kind, target }) =>
      LANDMARK_STEPS[landmark.kind].includes(kind) && (!('target' in landmark) || landmark.target === target),
  );
  return position === -1 ? steps.length : position;
}
