import { create } from 'zustand';

export interface Onward {
  note: string;
  title: string;
  go: () => void;
}

/** Where the closing page leads. A clicker takes that way too, and the teacher's window names it. */
export const useOnward = create<{ onward: Onward | null }>(() => ({ onward: null }));
