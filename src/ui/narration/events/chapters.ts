/** The chapters of a failover. They follow from the run's events, and from what fails to happen after them. */
import type { Beat, NetworkEvent } from '../../../world/api';
import { eventsIn } from '../../state/beats';
import { isFault, isRepair } from '../../state/plot';
import type { ChapterName } from '../chapters';
import { winnerOver } from '../../../narrative/describe';

/** A chapter of waiting has no beat to begin with. */
export interface TimedChapter {
  name: ChapterName;
  at: number;
  beat?: Beat;
}

/** Microseconds with no new chapter, after which a fault has become silence, and a defeat a wait. */
const LULL = 500_000;
/** Sentinels ask each other every second, and a cluster's replica plans its bid at once. */
const NO_ANSWER = 3_000_000;

const PLAIN: [RegExp, ChapterName][] = [
  [/^(sentinel\.sdown|cluster\.pfail)$/, 'suspect'],
  [/^(sentinel\.odown|cluster\.fail)$/, 'agree'],
  [/^(sentinel\.try|cluster\.election(Planned|Started))$/, 'elect'],
  [/^(sentinel\.selected|repl\.promote)$/, 'promote'],
  [/^sentinel\.no-replica$/, 'noReplica'],
  [/^sentinel\.promotion-timeout$/, 'timeout'],
  [/^repl\.full$/, 'resync'],
  [/^cluster\.setSlot$/, 'slots'],
];

function nameOf(
  event: NetworkEvent,
  current: ChapterName | undefined,
  events: NetworkEvent[],
): ChapterName | undefined {
  if (isFault(event)) return 'fault';
  if (isRepair(event)) return 'heal';
  const { kind, vars } = event;
  const waiting = current === 'fault' || current === 'silence';
  switch (kind) {
    case 'sentinel.not-elected':
      if (winnerOver(event, events)) return undefined;
      return vars.split ? 'split' : 'noMajority';
    case 'cluster.electionStalled':
      return vars.reason === 'stale' ? 'noReplica' : 'noMajority';
    case 'repl.masterLost':
    case 'repl.replicaLost':
      return waiting && vars.why === 'timeout' ? 'timeout' : undefined;
    case 'repl.partial':
      // A sibling that goes on with the new master is part of being told.
      return current === 'tell' ? undefined : 'resync';
    case 'repl.follow':
    case 'sentinel.repoint':
    case 'sentinel.switch':
    case 'cluster.slotsLearned':
      return current === 'promote' ? 'tell' : undefined;
    default:
      return PLAIN.find(([test]) => test.test(kind))?.[1];
  }
}

/** The chapter that begins after this event, unless another has by then. */
function sequelOf({ kind, vars, at }: NetworkEvent, current: ChapterName | undefined): TimedChapter | null {
  if (current === 'suspect' && kind === 'sentinel.sdown' && vars.kind === 'master')
    return { name: 'noQuorum', at: at + NO_ANSWER };
  if (current === 'suspect' && kind === 'cluster.state' && vars.cause === 'minority')
    return { name: 'noQuorum', at: at + 2 * NO_ANSWER };
  if (current === 'agree' && kind === 'cluster.state' && vars.cause === 'uncovered')
    return { name: 'noReplica', at: at + NO_ANSWER };
  return null;
}

const isDefeat = (name: ChapterName, { kind, vars }: NetworkEvent): boolean =>
  kind === 'cluster.electionStalled'
    ? vars.reason === 'expired'
    : kind.startsWith('sentinel') && ['split', 'noMajority', 'noReplica', 'timeout'].includes(name);

/** Nodes act side by side, so after each fault, repair or defeat a chapter opens once, with its first event. */
export function chaptersOfBeats(beats: Beat[], now: number): TimedChapter[] {
  const events = eventsIn(beats);
  const chapters: TimedChapter[] = [];
  const opened = new Set<ChapterName>();
  let sequel: TimedChapter | null = null;
  for (const beat of beats) {
    if (!('event' in beat)) continue;
    if (sequel && sequel.at < beat.at) {
      chapters.push(sequel);
      sequel = null;
    }
    const { event, at } = beat;
    const name = nameOf(event, chapters.at(-1)?.name, events);
    if (name === 'fault' || name === 'heal') opened.clear();
    if (name && !opened.has(name) && name !== chapters.at(-1)?.name) {
      chapters.push({ name, at, beat });
      opened.add(name);
      sequel = name === 'fault' ? { name: 'silence', at: at + LULL } : null;
      if (isDefeat(name, event)) {
        sequel = { name: 'retry', at: at + LULL };
        for (const again of [name, 'elect', 'promote'] as const) opened.delete(again);
        opened.add('suspect').add('agree');
      }
    }
    sequel ??= sequelOf(event, chapters.at(-1)?.name);
  }
  return sequel && sequel.at <= now ? [...chapters, sequel] : chapters;
}
