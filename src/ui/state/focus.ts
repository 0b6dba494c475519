import { create } from 'zustand';
import type { Frame, KeyRef, ResourceView, Trace } from '../../world/api';
import type { Overview } from '../features/topology/views';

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
  /** The view that the user, a lesson or an example asked for, until a command takes the stage from it. */
  chosen: View | null;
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
  chosen: null,
  overview: null,
  offsets: UNPAGED,
  filter: '',
}));

export function sameKey(a: KeyRef | null | undefined, b: KeyRef | null | undefined): boolean {
  return Boolean(a && b && a.db === b.db && a.key === b.key);
}

/** A view that is named is chosen, unless `chosen` says otherwise. */
export function focusOn(change: Partial<Focus & Pick<StageState, 'chosen'>>): void {
  useStage.setState((stage) => {
    const { view, chosen, db, key, pinned } = { ...stage, chosen: change.view ?? stage.chosen, ...change };
    return { view, chosen, db, pinned, key: key?.db === db ? { db, key: key.key } : null, offsets: UNPAGED };
  });
}

/** Whoever chose the loop, memory, the disk, or clients that wait for something, is watching what the next command does there. */
function holds(chosen: View, { lead, after }: Trace): boolean {
  const waits = after.clients?.clients.some(({ state }) => state !== 'idle') ?? false;
  if (chosen === 'clients') return waits && lead !== 'script';
  if (chosen === 'keyspace') return lead === null || lead === 'keyspace';
  return chosen === 'loop' || isResourceView(chosen);
}

/** Only a chosen view holds the stage. One of memory or the disk lends it to another such for one command. */
export function follow(trace: Trace): void {
  const { lead, after } = trace;
  const { view, chosen, key } = useStage.getState();
  const watched = view === chosen || (isResourceView(view) && isResourceView(chosen)) ? chosen : null;
  const held = watched && holds(watched, trace) ? watched : null;
  const lent = isResourceView(held) && isResourceView(lead) ? lead : null;
  const name = after.key?.name;
  const next = lent ?? held ?? lead ?? (name ? 'key' : view);
  focusOn({
    view: next,
    chosen: held ?? (next === watched ? watched : null),
    db: name?.db ?? after.keyspace.db,
    key: name ?? key,
  });
}

export function togglePin(): void {
  useStage.setState(({ pinned }) => ({ pinned: !pinned }));
}
