/** What a lab's `lab.ts` declares. */
import type { Control, Count, LabCard, Localized } from './frame';
import type { Task } from './op';
import type { Scene } from './scene';
import type { Challenge, Scope } from './trial';

export const say = (en: string, zh: string): Localized => ({ en, zh });

export const violation = (en: string, zh: string): Count => ({ label: say(en, zh), kind: 'violation' });
export const sum = (en: string, zh: string): Count => ({ label: say(en, zh), kind: 'sum' });
export const peak = (en: string, zh: string, unit?: string): Count => ({
  label: say(en, zh),
  kind: 'peak',
  unit,
});
export const charted = (count: Count): Count => ({ ...count, charted: true });

export function control(label: Localized, values: number[], initial: number, unit?: string): Control {
  return { label, values, initial, unit };
}

/** The application's functions, by the part that they play. */
export type Code = Record<string, ((...args: never[]) => unknown) | undefined>;

export interface Version<Parts, Name extends string = string> {
  label: Localized;
  /** What it does, what that costs and where it still fails. */
  about: Localized;
  /** The names of its functions in `app.js`. They, and what they use, are the version's code. */
  code: { [Part in keyof Parts]: string };
  /** These violations occur with the initial controls. */
  suffers?: string[];
  /** These never occur, with any controls but those that `unless` picks out. */
  prevents?: string[];
  unless?: Record<string, (controls: Record<Name, number>) => boolean>;
  /** Examples of such controls. */
  defeatedBy?: Partial<Record<Name, number>>[];
  /** In place of these parts of the lab's `search`. */
  search?: Scope;
}

export interface Lab<Parts = Code, Name extends string = string> {
  title: Localized;
  problem: Localized;
  race: Localized;
  seconds: number;
  /** The names of its keys. Any other key is the user's. */
  keys: RegExp;
  search?: Scope;
  noLesson?: true;
  challenge?: Challenge;
  /** It may kill the server, and with it every key. */
  destructive?: boolean;
  /** The comments of its `app.js`, each with its Chinese. */
  comments?: Record<string, string>;
  controls: Record<Name, Control>;
  counts: Record<string, Count>;
  versions: Record<string, Version<Parts, Name>>;
  /** Fills Redis, and then hires the workers and sets the traffic and the checker going. */
  stage(scene: Scene, code: Parts, controls: Record<Name, number>): Task | void;
}

/** Holds the versions and the controls to what `stage` takes. */
export function defineLab<Parts extends Code, Name extends string>(
  stage: (scene: Scene, code: Parts, controls: Record<Name, number>) => Task | void,
  rest: NoInfer<Omit<Lab<Parts, Name>, 'stage'>>,
): Lab {
  return { ...rest, stage };
}

/** The violations that a version prevents with these controls. */
export function promised(
  { prevents = [], unless }: Version<Code>,
  controls: Record<string, number>,
): string[] {
  return prevents.filter((name) => !unless?.[name]?.(controls));
}

export function cardOf(
  id: string,
  { title, problem, race, seconds, controls, counts, versions, noLesson }: Lab,
): LabCard {
  const described = Object.entries(versions).map(([name, { label, about }]) => ({ id: name, label, about }));
  return { id, title, problem, race, seconds, controls, counts, versions: described, hasLesson: !noLesson };
}
