import type { Site } from '../world/network/api';
import type { Named } from './names';

/** `bad` is a failure, `doubt` a suspicion or a wait, `vote` part of an election, `good` a recovery, and `plain` the rest. */
export type EventTone = 'bad' | 'doubt' | 'vote' | 'good' | 'plain';

/** `site` names the machine that announced the event. */
type Words<Vars> = (vars: Named<Vars>, site: Site) => string;

export interface EventCaption<Vars> {
  /** For the sequence diagram: a word or two, such as `sdown`, in English and in Chinese. */
  mark: [en: string, zh: string] | ((vars: Named<Vars>) => [en: string, zh: string]);
  tone: EventTone | ((vars: Vars) => EventTone);
  /** One sentence that names the machine, and says why with this run's values. */
  en: Words<Vars>;
  zh: Words<Vars>;
}

/** A new kind of event does not compile until it has a caption. */
export type EventCaptions<Events> = { [Kind in keyof Events]: EventCaption<Events[Kind]> };
