/** What happened between machines, in a sentence. The page and the console tell it in the same words. */
import type { Localized, NetworkEvent, NetworkEventKind, NetworkEventVars, Site } from '../world/api';
import { BRIEFS } from './brief';
import type { EventCaptions, EventTone } from './caption';
import { CLIENT_CAPTIONS } from './clients';
import { CLUSTER_CAPTIONS } from './cluster';
import { named, type Namer } from './names';
import { REPLICATION_CAPTIONS } from './replication';
import { SENTINEL_CAPTIONS } from './sentinel';
import { WORLD_CAPTIONS } from './world';

type Language = keyof Localized;

const LOST_TO = {
  en: (loser: string, winner: string) => `${loser} stands down: it lost the election to ${winner}.`,
  zh: (loser: string, winner: string) => `${loser} 退出竞选：它输给了 ${winner}。`,
};

const CAPTIONS: EventCaptions<NetworkEventVars> = {
  ...WORLD_CAPTIONS,
  ...CLIENT_CAPTIONS,
  ...REPLICATION_CAPTIONS,
  ...SENTINEL_CAPTIONS,
  ...CLUSTER_CAPTIONS,
};

export interface Described {
  mark: string;
  tone: EventTone;
  sentence: string;
}

export interface Telling {
  /** Without it, nodes go by their ports. */
  name?: Namer;
  /** For Details: with IDs, offsets and epochs. */
  exact?: boolean;
  /** The run's other events, from which a loser's caption knows who won. */
  events?: NetworkEvent[];
}

/** Generic in the kind, which is what lets the compiler pair a caption with its variables. */
function apply<K extends NetworkEventKind>(
  kind: K,
  raw: NetworkEventVars[K],
  site: Site,
  language: Language,
  { name = String, exact = false }: Telling,
): Described {
  const { mark, tone, [language]: sentence } = CAPTIONS[kind];
  const vars = named(raw, name);
  const side = language === 'en' ? 0 : 1;
  const brief = exact ? null : BRIEFS[kind]?.(vars, name(site));
  return {
    mark: (typeof mark === 'function' ? mark(vars) : mark)[side],
    tone: typeof tone === 'function' ? tone(raw) : tone,
    sentence: brief?.[side] ?? sentence(vars, name(site)),
  };
}

/** The Sentinel that won the election which this event gives up on, or a later one. */
export function winnerOver(event: NetworkEvent, events: NetworkEvent[]): Site | undefined {
  if (event.kind !== 'sentinel.not-elected') return undefined;
  return events.find(
    ({ id, kind, vars }) =>
      kind === 'sentinel.elected' &&
      id < event.id &&
      vars.name === event.vars.name &&
      vars.epoch >= event.vars.epoch,
  )?.site;
}

export function describe(event: NetworkEvent, language: Language, telling: Telling = {}): Described {
  const { name = String, events = [] } = telling;
  const described = apply(event.kind, event.vars, event.site, language, telling);
  const winner = winnerOver(event, events);
  if (!winner) return described;
  return { ...described, tone: 'plain', sentence: LOST_TO[language](name(event.site), name(winner)) };
}
