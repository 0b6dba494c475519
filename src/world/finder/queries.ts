/** What lessons ask of the finder and the judge. */
import { LABS } from '../../labs/list';
import type { Localized } from '../common/localized';
import type { Pacer } from '../common/pacer';
import { benchOf } from '../labs/bench';
import { withEdit } from '../labs/edits';
import { LAB } from '../labs/messages';
import type { Refused } from '../machines/targets';
import type { World } from '../machines/world';
import { CHECKS, passes } from './judge';
import { remembered } from './memory';
import { Unplayable } from './rig';
import { pacedBy, questFor, search, SearchStopped, subjectOf } from './search';

/** Null if it was stopped. */
export type Asked = { value: string | object } | Refused | null;

async function answer(work: () => Promise<string | object>): Promise<Asked> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof SearchStopped) return null;
    if (error instanceof Unplayable) return { refused: error.why };
    throw error;
  }
}

const refuse = (refused: Localized): Promise<Asked> => Promise.resolve({ refused });

/** What `:lab search` would find now. */
export function askSearch(world: World, pacer: Pacer): Promise<Asked> {
  const scene = benchOf(world)?.scene;
  if (!scene) return refuse(LAB.notRunning);
  const subject = subjectOf(world, scene);
  const watchers = pacedBy(pacer);
  return answer(() =>
    remembered(['search', subject.choice, subject.seed, subject.profile], async () => {
      const { found, tried } = await search(await questFor(subject, watchers.breathe), watchers);
      return { tried, violation: found && (found.count ?? 'error'), switches: found?.forced ?? null };
    }),
  );
}

/** Of the code that the run has given to the version that the lab's challenge is about. */
export async function askJudge(world: World, pacer: Pacer, id: string, word: string): Promise<Asked> {
  const lab = Object.hasOwn(LABS, id) ? (await LABS[id]!()).lab : null;
  if (!lab) return refuse(LAB.noLab(id, Object.keys(LABS)));
  const { challenge } = lab;
  if (!challenge) return refuse(LAB.noChallenge(id));
  const check = CHECKS.find((known) => known === word);
  if (!check) return refuse(LAB.noCheck(word, CHECKS));
  const { source } = withEdit(world, { lab: id, version: challenge.version, controls: {}, byHand: false });
  const entry = { id, lab, challenge, source };
  return answer(async () => ((await passes(entry, check, pacedBy(pacer))) ? 'passes' : 'fails'));
}
