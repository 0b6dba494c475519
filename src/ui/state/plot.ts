/** Which events carry a story. Every node echoes what the others do, and only the first to do it is worth a pause. */
import type { Beat, NetworkEvent } from '../../world/api';

export type EventBeat = Extract<Beat, { event: NetworkEvent }>;

export const isFault = ({ kind }: NetworkEvent): boolean =>
  /^world\.(crash|powercut|pause|exit|partition|remove)/.test(kind);

export const isRepair = (event: NetworkEvent): boolean =>
  event.kind === 'world.start' ? !event.vars.added : /^world\.(heal|resume)/.test(event.kind);

/** Events with one topic tell the same news. Null for bookkeeping. */
function topicOf(event: NetworkEvent): string | null {
  const { kind, vars, site } = event;
  switch (kind) {
    case 'sentinel.sdown':
      return `${kind} ${vars.port}`;
    case 'sentinel.try':
    case 'sentinel.not-elected':
    case 'cluster.electionStarted':
      return `${kind} ${vars.epoch} ${site}`;
    case 'sentinel.vote':
      return vars.self ? null : `${kind} ${vars.epoch} ${vars.leader}`;
    case 'sentinel.elected':
    case 'sentinel.switch':
    case 'cluster.promoted':
    case 'cluster.voteGranted':
    case 'cluster.voteRefused':
      return `${kind} ${vars.epoch}`;
    case 'cluster.pfail':
    case 'cluster.fail':
      return `${kind} ${vars.peer}`;
    case 'cluster.voteCounted':
      return vars.votes === vars.needed ? `${kind} ${event.id}` : null;
    case 'cluster.state':
      return `${kind} ${vars.cause}`;
    case 'cluster.slotsLearned':
      // A resharding moves its slots one at a time, by the thousand.
      return vars.slots > 1 ? `${kind} ${vars.owner}` : null;
    case 'repl.masterLost':
    case 'repl.replicaLost':
      return `link ${vars.why}`;
    case 'repl.handOver':
    case 'cluster.handover':
      return `${kind} ${vars.stage}`;
    case 'sentinel.selected':
    case 'sentinel.no-replica':
    case 'sentinel.promotion-timeout':
    case 'sentinel.end':
    case 'cluster.electionStalled':
    case 'repl.promote':
      return `${kind} ${event.id}`;
    case 'sentinel.odown':
    case 'sentinel.sdown-end':
    case 'sentinel.repoint':
    case 'sentinel.demote':
    case 'sentinel.tilt':
    case 'cluster.report':
    case 'cluster.pfailCleared':
    case 'cluster.failCleared':
    case 'cluster.electionPlanned':
    case 'cluster.following':
    case 'cluster.keysDropped':
    case 'repl.partial':
    case 'repl.full':
    case 'repl.loaded':
    case 'repl.refusing':
    case 'repl.accepting':
    case 'app.failing':
    case 'app.writing':
      return kind;
    default:
      return null;
  }
}

/** Microseconds within which faults or repairs are one act, as with `:crash 6379 6380`. */
const TOGETHER = 1000;

/** The first of each topic, after each fault or repair. What comes later never changes which they are. */
export function keyBeats(beats: Beat[]): EventBeat[] {
  const keys: EventBeat[] = [];
  const told = new Set<string>();
  for (const [index, beat] of beats.entries()) {
    if (!('event' in beat)) continue;
    if (isFault(beat.event) || isRepair(beat.event)) {
      const last = keys.at(-1);
      if (last?.kind !== beat.kind || beat.at - last.at > TOGETHER) keys.push(beat);
      told.clear();
      continue;
    }
    // A cluster's replica announces its promotion twice, and the second says more.
    const topic = beats[index + 1]?.kind === 'cluster.promoted' ? null : topicOf(beat.event);
    if (topic === null || told.has(topic)) continue;
    told.add(topic);
    keys.push(beat);
  }
  return keys;
}

/** Whether it leaves nothing to wait for. */
export function settles({ kind, vars }: NetworkEvent): boolean {
  if (kind === 'cluster.state') return vars.cause === null;
  return /^(app\.writing|sentinel\.end|repl\.(partial|loaded|accepting)|cluster\.\w+Cleared)/.test(kind);
}
