/** How claims are named in links and among the lessons. It loads without the claims themselves. */
import { create } from 'zustand';
import type { Source } from './lesson-place';
import { showLibrary } from './lesson';

/** The claim that the page is to open at. `afresh` puts it as a question, even if it has been answered here. */
export const useSought = create<{ id: string | null; afresh: boolean }>(() => ({ id: null, afresh: false }));

export function showClaim(id: string, afresh = false): void {
  useSought.setState({ id, afresh });
  showLibrary('claims');
}

export function fragmentFor(id: string): string {
  return `claim=${id}`;
}

/** A chat app may have left punctuation after it. */
export function claimIn(fragment: string): string | undefined {
  return /^claim=([a-z\d-]{0,60})/.exec(fragment.toLowerCase())?.[1];
}

export function isExperiment(source: Source): source is { id: `claim-${string}` } {
  return 'id' in source && source.id.startsWith('claim-');
}
