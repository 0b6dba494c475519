/** What a lesson can ask about expiry, eviction and memory. */
import { count } from '../../../engine/inspect/census';
import { frameEviction } from '../../../engine/inspect/eviction-frame';
import { frameExpiry } from '../../../engine/inspect/expiry-frame';
import { frameMemory } from '../../../engine/inspect/memory-frame';
import { historyOf } from '../../../engine/inspect/survey';
import type { Node } from '../../machines/node';
import type { Runner } from '../../run/runner';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { framed, type Source } from './source';
import { nodeOf, serverOf, type Subject } from './subject';
import type { Value } from './value';

const MOST_SECONDS = 60;

/** A measure of the last few seconds. */
function recent(name: string, measure: (node: Node, seconds: number, runner: Runner) => Value): Source {
  const usage = `${name} SECONDS`;
  return {
    usage,
    read(subject, [word]) {
      const seconds = Number(word);
      if (!Number.isInteger(seconds) || seconds < 1 || seconds > MOST_SECONDS)
        throw new Mistake(QUERY.usage(usage));
      return measure(nodeOf(subject), seconds, subject.timeline.runner);
    },
  };
}

/** The frame, with its census at the top level. */
async function memoryOf(subject: Subject): Promise<object> {
  const { pacer } = subject;
  const server = serverOf(subject);
  const counting = count(server);
  let step = counting.next();
  for (; !step.done; step = counting.next())
    if (pacer.due) await pacer.pause({ task: 'command', fraction: step.value.share });
  const census = step.value;
  const frame = frameMemory(server, undefined, { census, countedAt: null, outdated: false, counting: null });
  return { ...frame, ...census, coverage: { seen: census.keys, total: census.keys } };
}

export const MEMORY_SOURCES: Readonly<Record<string, Source>> = {
  expiry: framed('expiry', (subject) => frameExpiry(serverOf(subject), undefined, 'all')),
  eviction: framed('eviction', (subject) => frameEviction(serverOf(subject), undefined, 'all')),
  memory: framed('memory', memoryOf),
  hitratio: recent('hitratio', ({ server }, seconds) => {
    const readings = historyOf(server).slice(-seconds);
    const hits = readings.reduce((sum, reading) => sum + reading.hits, 0);
    const reads = readings.reduce((sum, reading) => sum + reading.misses, hits);
    return reads === 0 ? null : (100 * hits) / reads;
  }),
  slowest: recent('slowest', (node, seconds, { traffic }) => {
    const { now, points } = traffic.meter(node).read();
    const latencies = points
      .filter(({ at }) => at >= now - seconds * 1e6)
      .map(({ maxLatency }) => maxLatency);
    return latencies.length === 0 ? null : Math.max(...latencies);
  }),
};
