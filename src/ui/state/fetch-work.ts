import type { Located, TraceId } from '../../world/api';
import { ask, unlessTooHeavy } from './connection';
import { around, recordingOf } from './cursor';
import { type Recording, useRun } from './store';

/** Null if the way there was stopped. */
export async function fetchWork(id: TraceId | null | undefined): Promise<Recording | null> {
  const trace = id && (await unlessTooHeavy(ask((world) => world.trace(id))));
  return id && trace ? recordingOf({ id, trace }) : null;
}

/** The transcript may not have this work, which then goes by the moment that led to it. */
export async function fetchLocated({ moment, work: found }: Located): Promise<Recording | null> {
  const recording = await fetchWork(found?.trace);
  if (!recording || !found || recording.entry) return recording;
  if (moment.beat?.kind !== 'command') return { ...recording, text: found.text, ...around(found.at, moment) };
  const line = useRun.getState().run?.lines[moment.line];
  return {
    ...recording,
    text: line?.text,
    name: moment,
    before: { line: moment.line - 1, at: line?.at ?? 0 },
    after: moment,
  };
}
