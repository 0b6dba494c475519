import type { NetworkFrame } from '../../../world/network/api';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import { DECISION_HEIGHT, layoutDecision } from './decision';
import { type DataNode, placesIn } from './places';
import { layoutStream } from './stream';

const GAP = 18;

/** The decision shown is the latest about `replica`, or else the latest of all. */
export function layoutBacklog(
  frame: NetworkFrame,
  source: DataNode,
  replica: string,
  options: Options,
): Drawing {
  const { resyncs } = source.replication;
  const resync = resyncs.find((each) => String(each.replica) === replica) ?? resyncs.at(-1);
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
