import type { NetworkEvent, NetworkFrame } from '../../../world/network/api';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import { namer } from '../../../narrative/names';
import { DECISION_HEIGHT, layoutDecision } from './decision';
import { type DataNode, placesIn } from './places';
import { layoutRing } from './ring';
import { layoutStream } from './stream';

const GAP = 18;

/** Whether the last cut between the master and a replica was healed before any of their connections had closed. */
function outlivedCut(frame: NetworkFrame, source: DataNode, events: NetworkEvent[]): boolean {
  const places = placesIn(frame, source);
  const parts = (one: string[], other: string[]): boolean =>
    one.includes(source.site) && places.some(({ node }) => other.includes(node.site));
  const cut = events.findLastIndex(
    ({ kind, vars }) =>
      kind === 'world.partition' && (parts(vars.sites, vars.others) || parts(vars.others, vars.sites)),
  );
  if (cut < 0 || frame.links.some((link) => link.cut)) return false;
  const linked = places.every(({ standing }) => standing === 'level' || standing === 'behind');
  return linked && !events.slice(cut).some(({ kind }) => kind.startsWith('repl.'));
}

/** The decision shown is the latest about `replica`, or else the latest of all. */
export function layoutBacklog(
  frame: NetworkFrame,
  source: DataNode,
  replica: string,
  options: Options,
  events: NetworkEvent[] = [],
): Drawing {
  // A preset's replicas had their first sync before the run began.
  const resyncs = source.replication.resyncs.filter(({ at }) => at >= 0);
  const resync = resyncs.find((each) => String(each.replica) === replica) ?? resyncs.at(-1);
  if (!options.details) {
    const [places, name] = [placesIn(frame, source), namer(frame.nodes)];
    const unbroken = outlivedCut(frame, source, events);
    return layoutRing({ at: frame.at, source, places, resync, unbroken, name }, options);
  }
  const height = options.height - DECISION_HEIGHT - GAP;
  const stream = layoutStream(source.replication, placesIn(frame, source), { ...options, height });
  const decision = layoutDecision(resync, resync ? (frame.at - resync.at) / 1000 : 0, options);
  // If the replicas overflow the stage, it is the last of them that are out of sight.
  if (stream.height > height + 1)
    return combine([
      { part: 'decision', drawing: decision, y: 0 },
      { part: 'stream', drawing: stream, y: DECISION_HEIGHT + GAP },
    ]);
  return combine([
    { part: 'stream', drawing: stream, y: 0 },
    { part: 'decision', drawing: decision, y: stream.height + GAP },
  ]);
}
