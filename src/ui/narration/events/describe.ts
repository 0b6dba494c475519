import type {
  Beat,
  Message,
  NetworkEvent,
  NetworkEventKind,
  NetworkEventVars,
  Site,
} from '../../../world/api';
import type { Language } from '../../kit/text/language';
import type { EventCaptions, EventTone } from './caption';
import { CLUSTER_CAPTIONS } from './cluster';
import { lapse } from './format';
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

/** Generic in the kind, which is what lets the compiler pair a caption with its variables. */
function apply<K extends NetworkEventKind>(
  kind: K,
  vars: NetworkEventVars[K],
  site: Site,
  language: Language,
): Described {
  const { mark, tone, [language]: sentence } = CAPTIONS[kind];
  const [en, zh] = typeof mark === 'function' ? mark(vars) : mark;
  return {
    mark: language === 'en' ? en : zh,
    tone: typeof tone === 'function' ? tone(vars) : tone,
    sentence: sentence(vars, site),
  };
}

export function describe({ kind, vars, site }: NetworkEvent, language: Language): Described {
  return apply(kind, vars, site, language);
}

export function describeBeat(beat: Beat, language: Language): Pick<Described, 'tone' | 'sentence'> {
  if ('event' in beat) return describe(beat.event, language);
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
