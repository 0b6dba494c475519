/** What a lesson can ask about expiry, eviction and memory. */
import { frameEviction } from '../../../engine/inspect/eviction-frame';
import { frameExpiry } from '../../../engine/inspect/expiry-frame';
import { frameMemory } from '../../../engine/inspect/memory-frame';
import { historyOf } from '../../../engine/inspect/survey';
import type { Server } from '../../../engine/server/server';
import type { Runner } from '../../runner';
import { QUERY } from '../messages';
import { Mistake } from '../problems';
import type { Source } from './sources';
import { asValue, follow, type Value } from './value';

const MOST_SECONDS = 60;

function framed(name: string, frame: (server: Server) => object): Source {
  return {
    usage: `${name} PATH`,
    read: ({ timeline }, [path]) => follow(asValue(frame(timeline.runner.world.server)), path),
  };
}

/** A measure of the last few seconds. */
function recent(name: string, measure: (runner: Runner, seconds: number) => Value): Source {
  const usage = `${name} SECONDS`;
  return {
    usage,
    read({ timeline }, [word]) {
      const seconds = Number(word);
      if (!Number.isInteger(seconds) || seconds < 1 || seconds > MOST_SECONDS)
        throw new Mistake(QUERY.usage(usage));
      return measure(timeline.runner, seconds);
    },
  };
}

export const MEMORY_SOURCES: Readonly<Record<string, Source>> = {
  expiry: framed('expiry', frameExpiry),
  eviction: framed('eviction', frameEviction),
  memory: framed('memory', frameMemory),
  hitratio: recent('hitratio', ({ world }, seconds) => {
    const readings = historyOf(world.server).slice(-seconds);
    const hits = readings.reduce((sum, reading) => sum + reading.hits, 0);
    const reads = readings.reduce((sum, reading) => sum + reading.misses, hits);
    return reads === 0 ? null : (100 * hits) / reads;
  }),
  slowest: recent('slowest', ({ traffic }, seconds) => {
    const { now, points } = traffic.meter.read();
    const latencies = points
      .filter(({ at }) => at >= now - seconds * 1e6)
      .map(({ maxLatency }) => maxLatency);
    return latencies.length === 0 ? null : Math.max(...latencies);
  }),
};
