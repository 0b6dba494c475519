import { create } from 'zustand';
import type { Frame, KeyRef, ResourceView, Trace } from '../../world/api';
import type { Overview } from '../topology/views';

export type View = Frame['view'];

export const RESOURCE_VIEWS: readonly ResourceView[] = ['expiry', 'eviction', 'memory', 'disk'];

export function isResourceView(view: View | null): view is ResourceView {
  return RESOURCE_VIEWS.some((other) => other === view);
}

/** Where the stage is pointed. */
export interface Focus {
  view: View;
  db: number;
  key: KeyRef | null;
  /** A pinned stage does not follow commands. */
  pinned: boolean;
}

interface StageState extends Focus {
  /** The view of the whole run that is in front of `view`, if any. */
  overview: Overview | null;
  /** Where each view's parts have been paged to. */
  offsets: Record<View, number[]>;
  /** Narrows the key list. */
  filter: string;
}

export const FIRST_FOCUS: Focus = { view: 'key', db: 0, key: null, pinned: false };
const UNPAGED: StageState['offsets'] = {
  key: [],
  keyspace: [],
  clients: [],
  loop: [],
  script: [],
  expiry: [],
  eviction: [],
  memory: [],
  disk: [],
};

export const useStage = create<StageState>(() => ({
  ...FIRST_FOCUS,
  overview: null,
  offsets: UNPAGED,
  filter: '',
}));

export function sameKey(a: KeyRef | null | undefined, b: KeyRef | null | undefined): boolean {
  return Boolean(a && b && a.db === b.db && a.key === b.key);
}

export function focusOn(change: Partial<Focus>): void {
  useStage.setState((stage) => {
    const { view, db, key, pinned } = { ...stage, ...change };
    return { view, db, pinned, key: key?.db === db ? { db, key: key.key } : null, offsets: UNPAGED };
  });
}

/** Whoever watches the loop, memory, the disk, or clients that wait for something, is watching what the next command does there. */
function viewFor({ lead, after }: Trace, view: View): View {
  if (isResourceView(view)) return isResourceView(lead) ? lead : view;
  const waits = after.clients?.clients.some(({ state }) => state !== 'idle');
  if (view === 'loop' || (view === 'clients' && waits && lead !== 'script')) return view;
  return lead ?? (view !== 'keyspace' && after.key ? 'key' : view);
}

export function follow(trace: Trace): void {
  const { after } = trace;
  const { view, key } = useStage.getState();
  const name = after.key?.name;
  focusOn({ view: viewFor(trace, view), db: name?.db ?? after.keyspace.db, key: name ?? key });
}

export function togglePin(): void {
  useStage.setState(({ pinned }) => ({ pinned: !pinned }));
}
