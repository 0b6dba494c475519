import { create } from 'zustand';
import type { CheckedFiles, GivenFile } from '../../../world/api';

/** Files that have been tried on a server of their own, and wait for the user's word. */
export interface Offer {
  files: GivenFile[];
  checked: Extract<CheckedFiles, { ok: true }>;
}

export const useOffer = create<{ offer: Offer | null }>(() => ({ offer: null }));

export function closeOffer(): void {
  useOffer.setState({ offer: null });
}
