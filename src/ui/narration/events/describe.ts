import type {
  Beat,
  Message,
  NetworkEvent,
  NetworkEventKind,
  NetworkEventVars,
  Site,
} from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { BRIEFS } from './brief';
import type { EventCaptions, EventTone } from './caption';
import { CLUSTER_CAPTIONS } from './cluster';
import { lapse } from './format';
import { named, type Namer } from './names';
import { REPLICATION_CAPTIONS } from './replication';
import { SENTINEL_CAPTIONS } from './sentinel';
import { timeText } from './text';
import { WORLD_CAPTIONS } from './world';

const CAPTIONS: EventCaptions<NetworkEventVars> = {
  ...WORLD_CAPTIONS,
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
  return { ...described, tone: 'plain', sentence: timeText[language].lostTo(name(event.site), name(winner)) };
}

export function describeBeat(
  beat: Beat,
  language: Language,
  telling?: Telling,
): Pick<Described, 'tone' | 'sentence'> {
  if ('event' in beat) return describe(beat.event, language, telling);
  if ('message' in beat) return { tone: 'plain', sentence: labelOf(beat.message, language) };
  const { worker, kind, label, result } = beat.line;
  const { labSteps } = timeText[language];
  const befell = !['redis', 'database', 'work', 'wait', 'resume'].includes(kind);
  const done = result ? ` → ${result}` : '';
  return { tone: befell ? 'bad' : 'plain', sentence: `${labSteps[kind](worker)}${label}${done}` };
}

/** What the kernels send has no words of its own. */
export function labelOf({ kind, label }: Message, language: Language): string {
  return kind === 'data' ? label : timeText[language].signals[kind];
}

export function fateOf({ lost, arrivesAt, sentAt }: Message, language: Language): string {
  const text = timeText[language];
  if (lost) return text.lost;
  return arrivesAt === null ? text.held : text.arrives(lapse(arrivesAt - sentAt));
}
