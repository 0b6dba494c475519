/** What a lesson can ask about several machines: their beliefs, what has happened between them, and the ledger. */
import type { NetworkEvent } from '../../api';
import { Lookback } from '../../network';
import { QUERY } from '../messages';
import { Mistake } from '../problems';
import type { Source } from './sources';
import { nodeOn, type Subject } from './subject';
import { asValue, follow, type Value } from './value';

const SLOT_USAGE = 'slot NUMBER PATH';
const LAST_SLOT = 16_383;

const frameOf = async ({ timeline }: Subject) => (await new Lookback(timeline).networkFrame(null))!;
const allEvents = ({ timeline }: Subject): NetworkEvent[] => timeline.runner.fleet?.chronicle.events ?? [];

/** `sentinel.vote`, or `26380/sentinel.vote` for only that node's. */
const eventsOf = (subject: Subject, name: string): NetworkEvent[] =>
  allEvents(subject).filter(({ site, kind }) =>
    [kind, `${site}/${kind}`].some((own) => own.toLowerCase() === name.toLowerCase()),
  );

/** Its time is in milliseconds, as `clock` gives it. */
const eventValue = ({ at, site, vars }: NetworkEvent): Value =>
  asValue({ ...vars, at: Math.floor(at / 1000), site });

/** The first of a kind, or another: `sentinel.vote#2`, `sentinel.vote#-1`. */
export function findEvent(subject: Subject, name: string): NetworkEvent {
  const [kind = '', nth = '1'] = name.split('#');
  const position = /^-?[1-9]\d*$/.test(nth) ? Number(nth) : Infinity;
  const event = eventsOf(subject, kind).at(position > 0 ? position - 1 : position);
  if (!event) throw new Mistake(QUERY.noEvent(name, new Set(allEvents(subject).map((other) => other.kind))));
  return event;
}

function slotsOf({ timeline }: Subject, slot: number | null) {
  const { desk } = timeline.runner.world;
  if (!desk) throw new Mistake(QUERY.noCluster);
  return desk.frame({ slot, key: null });
}

export const NETWORK_SOURCES: Readonly<Record<string, Source>> = {
  node: {
    usage: 'node PORT PATH',
    async read(subject, [word, path]) {
      const { port } = nodeOn(subject, word!);
      return follow(asValue((await frameOf(subject)).nodes.find((node) => node.port === port)!), path);
    },
  },
  network: {
    usage: 'network PATH',
    read: async (subject, [path]) => follow(asValue(await frameOf(subject)), path),
  },
  ledger: {
    usage: 'ledger PATH',
    async read(subject, [path]) {
      const { app } = await frameOf(subject);
      if (!app) throw new Mistake(QUERY.noApp);
      return follow(asValue({ ...app.ledger, target: app.target }), path);
    },
  },
  event: {
    usage: 'event KIND PATH',
    read: (subject, [name, path]) => follow(eventValue(findEvent(subject, name!)), path),
  },
  events: {
    usage: 'events KIND [PATH]',
    read: (subject, [kind, path]) => follow(eventsOf(subject, kind!).map(eventValue), path),
  },
  slots: {
    usage: 'slots PATH',
    read: (subject, [path]) => follow(asValue(slotsOf(subject, null)), path),
  },
  slot: {
    usage: SLOT_USAGE,
    read(subject, [slot, path]) {
      if (!/^\d+$/.test(slot!) || Number(slot) > LAST_SLOT) throw new Mistake(QUERY.usage(SLOT_USAGE));
      return follow(asValue(slotsOf(subject, Number(slot)).slot), path);
    },
  },
};
