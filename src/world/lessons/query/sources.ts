/** Everything that a lesson can ask. A new mechanism adds a row only if no frame, step, reply or `INFO` field tells. */
import { infoCommands } from '../../../engine/commands/info';
import { bytes } from '../../../engine/data/bytes';
import { show } from '../../../engine/data/display';
import { frameClients } from '../../../engine/inspect/clients-frame';
import { frameDisk } from '../../../engine/inspect/disk-recorder';
import { keyFrame, keyspaceFrame } from '../../../engine/inspect/queries';
import type { Reply } from '../../../engine/protocol/reply';
import type { Call } from '../../../engine/server/call';
import type { Server } from '../../../engine/server/server';
import type { LoopChart } from '../../api';
import { parseLine } from '../../console/parse';
import { FINDER_SOURCES, LAB_SOURCE } from './lab';
import { LIMITS } from '../../common/limits';
import type { Timeline } from '../../run/timeline';
import type { Chart } from '../api';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { breathe, copyOf } from './side-world';
import { MEMORY_SOURCES } from './memory';
import { MYSTERY_SOURCE } from './mystery';
import { NETWORK_SOURCES } from './network';
import { repliesTo } from './replies';
import { bytesOf, framed, type Source, textOf } from './source';
import { STEP_SOURCES } from './steps';
import { nodeOf, serverOf, sideOf, type Subject } from './subject';
import { asValue, follow, type Value } from './value';

const ASK_USAGE = 'ask COMMAND…';
const REPLIES_USAGE = 'replies CLIENT [PATH]';

/** As for a learner who types in the first console. */
const dbOf = ({ timeline }: Subject): number => timeline.runner.client(1).db;

function replyValue(reply: Reply): Value {
  if (reply.type === 'nil') return null;
  if ('items' in reply) return reply.items.map(replyValue);
  return 'value' in reply ? String(reply.value) : show(reply.text);
}

/** Calls the handler itself, since a command would be counted in the figures that it reports. */
function infoFields(server: Server): Value {
  let text = '';
  const reply = { verbatim: (written: string) => void (text = written) };
  void infoCommands.info!({ args: [bytes('info'), bytes('everything')], server, reply } as unknown as Call);
  const pairs = (from: string, pattern: RegExp): [string, string][] =>
    [...from.matchAll(pattern)].map(([, name, value]) => [name!, value!]);
  return Object.fromEntries(
    pairs(text, /^([^#:\r\n]+):(.*)$/gm).map(([name, value]) => [
      name,
      value.includes('=') ? Object.fromEntries(pairs(value, /(\w+)=([^,]*)/g)) : value,
    ]),
  );
}

/** The chart, with how long it lasts and how many threads had a hand in each phase. */
function loopValue(chart: LoopChart): Value {
  const threadsIn = (phase: string): number =>
    new Set(chart.spans.filter((span) => span.phase === phase).map(({ thread }) => thread)).size;
  const threads = Object.fromEntries(Object.keys(chart.totals).map((phase) => [phase, threadsIn(phase)]));
  return asValue({ ...chart, micros: chart.end - chart.start, threads });
}

function pointOf(chart: Chart | undefined, series?: string, x?: string): number {
  const point = chart?.series[Number(series) - 1]?.points.find(([at]) => at === Number(x));
  if (!point) throw new Mistake(QUERY.noPoint);
  return point[1];
}

export const SOURCES: Readonly<Record<string, Source>> = {
  key: {
    usage: 'key NAME [PATH]',
    read(subject, [name, path]) {
      const { value } = keyFrame(serverOf(subject), { db: dbOf(subject), key: bytesOf(name!) });
      if (!value && path) throw new Mistake(QUERY.noKey(textOf(name)!));
      if (!value || !path) return value && value.type;
      const parts = Object.fromEntries(value.parts.map((part) => [part.part, part]));
      return follow(asValue({ ...value, ...parts }), textOf(path));
    },
  },
  keyspace: framed('keyspace', (subject) => keyspaceFrame(serverOf(subject), dbOf(subject))),
  reply: {
    usage: 'reply [PATH]',
    read({ timeline: { runner } }, [path]) {
      if (!runner.latest) throw new Mistake(QUERY.noCommand);
      return follow(replyValue(runner.latest.reply), textOf(path));
    },
  },
  replies: {
    usage: REPLIES_USAGE,
    async read({ timeline, pacer }, [client, path]) {
      const number = Number(client);
      if (!Number.isInteger(number) || number < 1 || number > LIMITS.clients)
        throw new Mistake(QUERY.usage(REPLIES_USAGE));
      return follow((await repliesTo(number, timeline.run, pacer)).map(replyValue), textOf(path));
    },
  },
  clients: framed('clients', (subject) =>
    frameClients(serverOf(subject), subject.timeline.runner.traffic.numbering(nodeOf(subject))),
  ),
  tracking: framed(
    'tracking',
    (subject) => serverOf(subject).tracking?.frame((id) => id) ?? { keys: 0, sent: 0 },
  ),
  loop: {
    usage: 'loop PATH',
    read({ timeline }, [path]) {
      const chart = timeline.runner.loopWindow.chart();
      if (!chart) throw new Mistake(QUERY.noCommand);
      // Totals over a part would pass for the whole.
      if (chart.partial) throw new Mistake(QUERY.folded);
      return follow(loopValue(chart), textOf(path));
    },
  },
  ...MEMORY_SOURCES,
  disk: framed('disk', (subject) => frameDisk(nodeOf(subject).host)),
  lab: LAB_SOURCE,
  ...FINDER_SOURCES,
  mystery: MYSTERY_SOURCE,
  ...NETWORK_SOURCES,
  ...STEP_SOURCES,
  info: {
    usage: 'info PATH',
    read: (subject, [path]) => follow(infoFields(serverOf(subject)), textOf(path)),
  },
  config: {
    usage: 'config SETTING',
    read: (subject, [name]) =>
      follow(Object.fromEntries(serverOf(subject).config.get([bytes('*')])), textOf(name)),
  },
  ask: {
    usage: ASK_USAGE,
    // Even a read can move a bucket or expire a key, so the command goes to a copy of the world.
    async read(subject, words) {
      const text = words.join(' ');
      const command = parseLine(text);
      if (command.kind !== 'command' || command.times > 1) throw new Mistake(QUERY.usage(ASK_USAGE));
      const copy = await copyOf(subject.timeline.run, subject.pacer);
      copy.runner.latest = null;
      await copy.append(
        LIMITS.clients,
        text,
        { db: dbOf(subject), port: nodeOf(subject).port, follows: !subject.node, ...command },
        false,
      );
      await breathe(subject.pacer);
      const reply = (copy.runner as Timeline['runner']).latest?.reply;
      if (reply?.type === 'error') throw new Mistake(QUERY.refused(show(reply.text)));
      return reply ? replyValue(reply) : null;
    },
  },
  clock: {
    usage: 'clock',
    read: ({ timeline }) => Math.floor(timeline.runner.now / 1000),
  },
  plot: {
    usage: 'plot SERIES X',
    read: ({ chart }, [series, x]) => pointOf(chart, series, x),
  },
  experiment: {
    usage: 'experiment NAME SERIES X',
    read: async (subject, [name, series, x]) =>
      pointOf(await sideOf(subject).experiment({ text: name! }), series, x),
  },
};
