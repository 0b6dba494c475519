import type { Message, NetworkEvent, NetworkEventKind, NetworkEventVars, Site } from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { REPLICATION_CAPTIONS } from './replication';
import { CLUSTER_CAPTIONS } from './cluster';
import { SENTINEL_CAPTIONS } from './sentinel';
import type { EventCaptions, EventTone } from './caption';
import { lapse } from './format';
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

/** What the kernels send has no words of its own. */
export function labelOf({ kind, label }: Message, language: Language): string {
  return kind === 'data' ? label : timeText[language].signals[kind];
}

export function fateOf({ lost, arrivesAt, sentAt }: Message, language: Language): string {
  const text = timeText[language];
  if (lost) return text.lost;
  return arrivesAt === null ? text.held : text.arrives(lapse(arrivesAt - sentAt));
}
