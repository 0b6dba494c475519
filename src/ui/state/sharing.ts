import { create } from 'zustand';

export interface Subject {
  /** A lesson's or a course's place, to share in place of what is on the screen. */
  lesson?: unknown;
  /** Whether a range of steps is being exported. */
  film?: boolean;
}

/** `subject` is null while the dialog is closed. */
export const useShare = create<{ subject: Subject | null }>(() => ({ subject: null }));

export function showShare(what: Subject = {}): void {
  useShare.setState({ subject: what });
}

export function closeShare(): void {
  useShare.setState({ subject: null });
}
