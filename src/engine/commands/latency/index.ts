import { foldCase } from '../../data/bytes';
import { seconds } from '../../persistence/waits';
import type { Call, Handlers } from '../../server/call';
import type { LatencyEvent, Spikes } from '../../server/latency';
import { cString, error } from '../arguments';
import { diagnose } from './doctor';
import { graphOf } from './graph';
import { histogramOf, timedCommands } from './spread';

const spikesOf = ({ args, server }: Call): Spikes | undefined =>
  server.latency.events.get(cString(args[2]!) as LatencyEvent);

export const latencyCommands: Handlers = {
  'latency|doctor': ({ reply, server }) => reply.verbatim(diagnose(server, seconds(server.now))),

  'latency|graph': (call) => {
    const spikes = spikesOf(call);
    const event = cString(call.args[2]!);
    if (!spikes) throw error(`No samples available for event '${event}'`);
    call.reply.verbatim(graphOf(event, spikes, seconds(call.server.now)));
  },

  'latency|histogram': ({ args, reply, server }) => {
    const timed = timedCommands(server);
    const named = (name: string): typeof timed =>
      timed.filter(({ command }) => command === name || command.startsWith(`${name}|`));
    const chosen = args.length === 2 ? timed : args.slice(2).map(foldCase).flatMap(named);
    reply.map(chosen.length);
    for (const { command, durations } of chosen) {
      const steps = histogramOf(durations);
      reply.bulk(command);
      reply.map(2);
      reply.bulk('calls');
      reply.integer(Math.max(...steps.values()));
      reply.bulk('histogram_usec');
      reply.map(steps.size);
      for (const number of [...steps].flat()) reply.integer(number);
    }
  },

  'latency|history': (call) => {
    const samples = spikesOf(call)?.samples ?? [];
    call.reply.array(samples.length);
    for (const { time, ms } of samples) {
      call.reply.array(2);
      for (const number of [time, ms]) call.reply.integer(number);
    }
  },

  'latency|latest': ({ reply, server: { latency } }) => {
    reply.array(latency.events.size);
    for (const [event, { samples, worst }] of latency.events) {
      const { time, ms } = samples.at(-1)!;
      reply.array(4);
      reply.bulk(event);
      for (const number of [time, ms, worst]) reply.integer(number);
    }
  },

  'latency|reset': ({ args, reply, server: { latency } }) => {
    const named = args.length === 2 ? [...latency.events.keys()] : args.slice(2).map(foldCase);
    reply.integer(named.filter((event) => latency.events.delete(event as LatencyEvent)).length);
  },
};
