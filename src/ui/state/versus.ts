/** What the run is held against: another version, line by line, or the one that it was switched from. */
import * as v from 'valibot';
import { create } from 'zustand';
import type { Version } from '../../world/api';
import { tabText } from '../kit/web-storage';
import { useStage } from './focus';

export const VERSIONS = ['6.2', '7.0', '7.2'] as const satisfies Version[];

const TAB_CHOICE = 'redscope.version';

/** With `lines`, the run is a switched copy of `original`, which had so many. Without, it is compare mode. */
export const Versus = v.object({
  version: v.picklist(VERSIONS),
  lines: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
  original: v.optional(v.pipe(v.string(), v.maxLength(100))),
});
export type Versus = v.InferOutput<typeof Versus>;

const Choice = v.object({ version: v.picklist(VERSIONS), versus: v.optional(Versus) });

interface VersusState {
  versus: Versus | undefined;
  /** The rest of this folder. It is here by the time that anything is marked. */
  parts: typeof import('../features/versions/parts') | null;
}

export const useVersus = create<VersusState>(() => ({ versus: undefined, parts: null }));

export async function loadParts(): Promise<void> {
  useVersus.setState({ parts: await import('../features/versions/parts') });
}

/** The other version of compare mode. */
export function compared({ versus } = useVersus.getState()): Version | undefined {
  return versus?.lines === undefined ? versus?.version : undefined;
}

/** Whether the stage has two pictures. */
export function usePaired(): boolean {
  const drawnTwice = useStage(({ view, overview }) => !overview && (view === 'key' || view === 'keyspace'));
  return useVersus(compared) !== undefined && drawnTwice;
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
