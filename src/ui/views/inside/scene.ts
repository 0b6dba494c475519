/** The frames that the map draws at one beat. */
import type { Frames, Journey, Trace } from '../../../world/api';
import type { NamedBeat } from './beat';

const DRAWN = ['key', 'keyspace', 'clients', 'disk'] as const;

/** Inside a command, each part is as the last step left it. After it, the frames are those of the moment. */
export function framesAt(
  frames: Frames,
  trace: Trace | null,
  journey: Journey | null,
  beats: NamedBeat[],
  index: number,
): Frames {
  const beat = beats[index];
  if (!trace || !beat || beat.position >= trace.steps.length) return frames;
  const taken = trace.steps.slice(0, beat.position + 1).map(({ frame }) => frame);
  const passed = (test: (beat: NamedBeat) => boolean): boolean => beats.slice(0, index + 1).some(test);
  const own: Frames = {};
  for (const view of DRAWN) {
    const frame = taken.findLast((each) => each.view === view) ?? trace.before[view];
    if (frame) Object.assign(own, { [view]: frame });
  }
  // A step may come just before its change, and the beats after the last on a key are after all of them.
  const changed = passed(({ part, kind }) => part === 'object' || kind === 'free');
  const settled = !beats.slice(index + 1).some(({ key }) => key !== undefined) && !(beat.loss && beat.key);
  if (settled && passed(({ key }) => key !== undefined))
    Object.assign(own, { keyspace: trace.after.keyspace }, trace.after.key && { key: trace.after.key });
  if (!frames.inside || !journey) return { ...frames, ...own };

  const { before, after } = journey;
  const { memory, replicas, backlog } = frames.inside;
  const { offset } = passed(({ kind }) => kind === 'stream') ? after : before;
  const inside = {
    ...frames.inside,
    memory: { ...memory, used: (changed ? after : before).memory },
    offset,
    backlog: backlog && { ...backlog, length: Math.max(0, backlog.length + offset - frames.inside.offset) },
    // No replica has a write before the pass that made it is over.
    replicas: replicas.map((each) => ({
      ...each,
      offset: each.offset && Math.min(each.offset, before.offset),
    })),
  };
  return { ...frames, ...own, inside };
}
