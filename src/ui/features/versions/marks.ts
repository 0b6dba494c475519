import type { Entry } from '../../../world/api';
import { ask, unlessTooHeavy } from '../../state/connection';
import { loadParts, useVersus, type Versus } from '../../state/versus';

/** Holds the worker's run against `wanted`, or against nothing, and marks its transcript. For a job of `work`. */
export async function markTranscript(entries: Entry[], wanted: Versus | undefined): Promise<Entry[]> {
  if (wanted) await loadParts();
  const marked = await unlessTooHeavy(ask((world) => world.compareWith(wanted ?? null, entries)));
  if (!marked) return markTranscript(entries, undefined);
  useVersus.setState({ versus: wanted });
  return marked;
}
