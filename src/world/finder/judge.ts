/**
 * Judges code for a lab's challenge. Each check has worlds of its own, with one seed and one build, so that the same
 * code gets the same verdict in every run, and again when homework is marked.
 */
import { DEFAULT_BUILD } from '../../engine/machine/profile';
import type { Lab } from '../../labs/kit/lab';
import type { Challenge } from '../../labs/kit/trial';
import { controlsOf } from '../labs/choice';
import { explore, type Watchers } from './explore';
import { remembered } from './memory';
import { Rig, type Subject, Unplayable } from './rig';
import { questFor } from './search';

export const CHECKS = ['race', 'traffic', 'work'] as const;

export interface Entry {
  id: string;
  lab: Lab;
  challenge: Challenge;
  /** Absent for the shipped code. */
  source: string | undefined;
}

function subjectFor({ id, lab, challenge, source }: Entry, byHand: boolean, set = {}): Subject {
  const controls = { ...controlsOf(lab, byHand), ...set };
  const choice = { lab: id, version: challenge.version, controls, byHand, source };
  return { lab, choice, seed: 1, profile: DEFAULT_BUILD };
}

/** Schedules that the search had no room for could hide a race, so those with one forced switch must all be covered. */
async function survivesRaces(entry: Entry, watchers: Watchers): Promise<boolean> {
  for (const { prevents, controls, scope } of entry.challenge.races) {
    const quest = await questFor(subjectFor(entry, true, controls), watchers.breathe, prevents, scope);
    const { failing, covered } = await explore(quest, watchers);
    if (failing || covered < Math.min(1, quest.scope.switches)) return false;
  }
  return true;
}

async function underTraffic(
  entry: Entry,
  { breathe }: Watchers,
): Promise<Record<'traffic' | 'work', boolean>> {
  const { lab, challenge } = entry;
  const rig = await Rig.open(subjectFor(entry, false, challenge.controls), breathe);
  const { scene } = rig;
  try {
    await rig.runWhile(() => scene.running, scene.durationMs * 1000);
  } finally {
    rig.close();
  }
  const { counts } = scene.frame();
  // A node that dies takes some requests with it.
  const failed = scene.fault?.fatal || (scene.journal.errors > 0 && !lab.destructive);
  return {
    traffic: !failed && challenge.prevents.every((name) => counts[name] === 0),
    work: Object.entries(challenge.work).every(([name, least]) => (scene.credits[name] ?? 0) >= least),
  };
}

export async function passes(
  entry: Entry,
  check: (typeof CHECKS)[number],
  watchers: Watchers,
): Promise<boolean> {
  const { id, source } = entry;
  try {
    if (check === 'race') return await remembered(['race', id, source], () => survivesRaces(entry, watchers));
    return (await remembered(['traffic', id, source], () => underTraffic(entry, watchers)))[check];
  } catch (error) {
    if (error instanceof Unplayable) return false;
    throw error;
  }
}
