import { create } from 'zustand';
import type { Frame, KeyRef, Trace } from '../../world/api';

export type View = Frame['view'];

/** Where the stage is pointed. */
export interface Focus {
  view: View;
  db: number;
  key: KeyRef | null;
  /** A pinned stage does not follow commands. */
  pinned: boolean;
}

interface StageState extends Focus {
  /** Where each view's parts have been paged to. */
  offsets: Record<View, number[]>;
  /** Narrows the key list. */
  filter: string;
}

export const FIRST_FOCUS: Focus = { view: 'key', db: 0, key: null, pinned: false };
const UNPAGED: StageState['offsets'] = { key: [], keyspace: [] };

export const useStage = create<StageState>(() => ({ ...FIRST_FOCUS, offsets: UNPAGED, filter: '' }));

export function sameKey(a: KeyRef | null | undefined, b: KeyRef | null | undefined): boolean {
  return Boolean(a && b && a.db === b.db && a.key === b.key);
}

export function focusOn(change: Partial<Focus>): void {
  useStage.setState((stage) => {
    const { view, db, key, pinned } = { ...stage, ...change };
    return { view, db, pinned, key: key?.db === db ? { db, key: key.key } : null, offsets: UNPAGED };
  });
}

export function follow({ lead, after }: Trace): void {
  const { view, key } = useStage.getState();
  const name = after.key?.name;
  focusOn({ view: lead ?? view, db: name?.db ?? after.keyspace.db, key: name ?? key });
}

export function togglePin(): void {
  useStage.setState(({ pinned }) => ({ pinned: !pinned }));
}
