/** Going into work that is over. The world stays as it is. */
import type { Moment, TraceId } from '../../world/api';
import { holdClock } from './clock';
import { ask, unlessTooHeavy } from './connection';
import { showWork, standAtFirstStep, standInTime } from './cursor';
import { fetchLocated, fetchWork } from './fetch-work';
import { focusOn, follow } from './focus';
import { withFrames } from './frames';
import { type Recording, useRun } from './store';
import { record } from './update';
import { isWhole, MAP } from './views';
import { work } from './work';

function begin(recording: Recording): void {
  const { latest, offer, pinned, view, chosen } = useRun.getState();
  const { trace } = recording;
  const newest = recording.id === (offer ?? latest)?.id;
  if (isWhole(view)) focusOn({ view: trace.lead ?? (trace.after.key ? 'key' : 'keyspace'), chosen: null });
  // The past has its own frames, so the stage keeps its key for the return to the present.
  else if (!pinned && !newest && trace.lead && view !== 'loop' && view !== MAP)
    focusOn({ view: trace.lead, chosen });
  if (!pinned && newest) follow(trace);
  showWork(recording, newest ? 'latest' : 'past');
  standAtFirstStep();
  holdClock('stepping');
}

/** Shows an earlier command, or a turn of the cron, from its first step. */
export function stepAgain(id: TraceId): void {
  void work('replay', async () => {
    const recording = await fetchWork(id);
    if (recording) await withFrames(() => begin(recording));
  });
}

/** Goes into the steps of the command behind a beat, on the node that ran it. `ranBy` is when it will have run. */
export function stepInto(beat: Moment, ranBy: number): void {
  holdClock('stepping');
  void work('replay', async () => {
    const { view, status, moment } = useRun.getState();
    if (!status) return;
    if (ranBy > status.now)
      record({ ...(await ask((world) => world.advance(ranBy - status.now))), event: null });
    const inside = { ...beat, step: { kind: 'before', occurrence: 0 } };
    const located = await unlessTooHeavy(ask((world) => world.locate(inside)));
    const recording = located && (await fetchLocated(located));
    if (!recording) return;
    const there = await ask((world) => world.lookAt(located.work?.node ?? status.node));
    await withFrames(() => {
      begin(recording);
      useRun.setState({ status: there, outside: { view, moment: moment ?? beat, node: status.node } });
    });
  });
}

export function stepOut(): void {
  void work('replay', async () => {
    const { outside } = useRun.getState();
    if (!outside) return;
    const status = await ask((world) => world.lookAt(outside.node));
    await withFrames(() => {
      useRun.setState({ status });
      standInTime(outside.moment);
      focusOn({ view: outside.view });
    });
  });
}
