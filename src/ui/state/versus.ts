/** What the run is held against: another version, line by line, or the one that it was switched from. */
import * as v from 'valibot';
import type { Entry, Version } from '../../world/api';
import { tabText } from '../kit/web-storage';
import { ask, unlessTooHeavy } from './connection';
import { VERSIONS, Versus } from './storage/place';
import { type RunState, useRun } from './store';

const TAB_CHOICE = 'redscope.version';

const Choice = v.object({ version: v.picklist(VERSIONS), versus: v.optional(Versus) });

/** The other version of compare mode. */
export function compared({ versus }: Pick<RunState, 'versus'> = useRun.getState()): Version | undefined {
  return versus?.lines === undefined ? versus?.version : undefined;
}

/** Holds the worker's run against `wanted`, or against nothing, and marks its transcript. For a job of `work`. */
export async function markTranscript(
  entries: Entry[],
  wanted: Versus | undefined,
): Promise<Pick<RunState, 'entries' | 'versus'>> {
  const marked = await unlessTooHeavy(ask((world) => world.compareWith(wanted ?? null, entries)));
  return marked ? { entries: marked, versus: wanted } : markTranscript(entries, undefined);
}

/** An empty run is not stored, and a lesson may be on another version, so the tab remembers the reader's own. */
export function rememberChoice(version: Version): void {
  const other = compared();
  tabText.setItem(TAB_CHOICE, JSON.stringify({ version, versus: other && { version: other } }));
}

export function readersChoice(): v.InferOutput<typeof Choice> {
  const kept = v.safeParse(v.pipe(v.string(), v.parseJson(), Choice), tabText.getItem(TAB_CHOICE));
  return kept.success ? kept.output : { version: '7.0' };
}
