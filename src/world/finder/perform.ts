/** Carries out `:lab search`. It is no line of the run, so a replay never repeats it. */
import { done, hints, type Outcome, refusal } from '../console/outcome';
import type { Runner } from '../run/runner';
import { benchOf } from '../labs/bench';
import { LAB } from '../labs/messages';
import { explanation, headline, printed, SEARCH } from './messages';
import { Unplayable } from './rig';
import { pacedBy, questFor, search, SearchStopped, subjectOf } from './search';

export async function performSearch({ world, pacer, now }: Runner, words: string[]): Promise<Outcome> {
  const scene = benchOf(world)?.scene;
  if (!scene) return refusal(LAB.notRunning, now);
  const { counts } = scene.lab;
  const known = Object.keys(counts).filter((name) => counts[name]!.kind === 'violation');
  const named = words.map((word) => word.toLowerCase());
  const unknown = named.find((name) => !known.includes(name));
  if (unknown !== undefined) return refusal(LAB.noViolation(unknown, known), now);

  const watchers = pacedBy(pacer);
  try {
    const quest = await questFor(subjectOf(world, scene), watchers.breathe, named.length > 0 ? named : known);
    const result = await search(quest, watchers);
    const answer = { found: result.found, headline: headline(result), explanation: explanation(result) };
    const output = printed(result).map(
      (text, at) => ({ kind: 'help', text, ...(at === 0 && { answer }) }) as const,
    );
    return done(null, now, output);
  } catch (error) {
    if (error instanceof SearchStopped) return done(null, now, hints(SEARCH.stopped));
    if (error instanceof Unplayable) return refusal(SEARCH.unplayable(error.why), now);
    throw error;
  }
}
