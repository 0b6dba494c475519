/** What a lesson can ask about several machines: their beliefs, what has happened between them, and the ledger. */
import { SLOTS } from '../../../engine/cluster/key-slot';
import type { NetworkEvent, NetworkFrame } from '../../api';
import { parseWhole } from '../../console/values';
import { frameNetwork } from '../../network';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { framed, nthOf, type Source, textOf } from './source';
import { nodeOn, type Subject } from './subject';
import { asValue, follow, type Value } from './value';

const SLOT_USAGE = 'slot NUMBER PATH';

const frameOf = ({ timeline }: Subject): NetworkFrame => frameNetwork(timeline.runner);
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
  const [kind = '', nth] = name.split('#');
  const event = nthOf(eventsOf(subject, kind), nth);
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
      return follow(asValue(frameOf(subject).nodes.find((node) => node.port === port)!), textOf(path));
    },
  },
  network: framed('network', frameOf),
  ledger: framed('ledger', (subject) => {
    const { app } = frameOf(subject);
    if (!app) throw new Mistake(QUERY.noApp);
    return { ...app.ledger, target: app.target };
  }),
  event: {
    usage: 'event KIND PATH',
    read: (subject, [name, path]) => follow(eventValue(findEvent(subject, name!)), textOf(path)),
  },
  events: {
    usage: 'events KIND [PATH]',
    read: (subject, [kind, path]) => follow(eventsOf(subject, kind!).map(eventValue), textOf(path)),
  },
  slots: framed('slots', (subject) => slotsOf(subject, null)),
  slot: {
    usage: SLOT_USAGE,
    read(subject, [slot, path]) {
      if (parseWhole(slot, 0, SLOTS - 1) === null) throw new Mistake(QUERY.usage(SLOT_USAGE));
      return follow(asValue(slotsOf(subject, Number(slot)).slot), textOf(path));
    },
  },
};
