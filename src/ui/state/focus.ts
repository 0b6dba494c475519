/** Pointing the stage. */
import type { KeyRef, Trace, ViewName } from '../../world/api';
import { endOf, isBehind, standAtStep, toPresent, traceOf } from './cursor';
import { type Focus, useRun } from './store';
import { isWhole, MAP, specOf } from './views';

export function sameKey(a: KeyRef | null | undefined, b: KeyRef | null | undefined): boolean {
  return Boolean(a && b && a.db === b.db && a.key === b.key);
}

/** A view that is named is chosen, unless `chosen` says otherwise. */
export function focusOn(change: Partial<Pick<Focus, 'view' | 'chosen' | 'db' | 'key'>>): void {
  const before = traceOf(useRun.getState());
  useRun.setState((state) => {
    const { view, chosen, db, key } = { ...state, chosen: change.view ?? state.chosen, ...change };
    return {
      view,
      chosen,
      db,
      key: key?.db === db ? { db, key: key.key } : null,
      offsets: {},
      opened: [],
      part: null,
    };
  });
  // The Event loop view has steps of its own, so a position means nothing across its border.
  if (traceOf(useRun.getState()) !== before) standAtStep(endOf(useRun.getState()));
}

/** Only a chosen view holds the stage, and any view of the whole run. */
export function follow(trace: Trace): void {
  const { lead, after } = trace;
  const { view, chosen, key } = useRun.getState();
  const lends = (name: ViewName | null): boolean => name !== null && specOf(name).lends === true;
  const watched = view === chosen || isWhole(view) ? view : lends(view) && lends(chosen) ? chosen : null;
  const held = watched && !specOf(watched).givesWay?.(trace) ? watched : null;
  const lent = lends(held) && lends(lead) ? lead : null;
  const name = after.key?.name;
  const next = lent ?? held ?? lead ?? (name ? 'key' : view);
  focusOn({
    view: next,
    chosen: held ?? (next === watched ? watched : null),
    db: name?.db ?? after.keyspace.db,
    key: name ?? key,
  });
}

/** Stays at the same moment, so that it can be seen from every side. */
export function showView(view: ViewName): void {
  const state = useRun.getState();
  if (!state.shown && !isBehind(state) && !isWhole(view)) toPresent();
  // A command that has just been typed is on its way to its end, unless a part of the map is entered as it passes.
  if (state.playing === 'brisk') standAtStep(state.view === MAP ? state.position : endOf(state));
  focusOn({ view });
  useRun.setState({ offsets: state.offsets, playing: null });
}

export function showPicture(view: ViewName, picture: string): void {
  if (useRun.getState().pictures[view] !== picture)
    useRun.setState(({ pictures }) => ({ pictures: { ...pictures, [view]: picture }, part: null }));
}

/** A command's steps are about its own key, so they are left. A moment in time is kept. */
export function openKey(key: KeyRef): void {
  leaveSteps();
  focusOn({ view: 'key', db: key.db, key });
}

export function showDatabase(db: number): void {
  leaveSteps();
  focusOn({ db });
}

function leaveSteps(): void {
  const state = useRun.getState();
  if (state.shown || !isBehind(state)) toPresent();
}

export function turnPage(part: number, offset: number): void {
  useRun.setState(({ view, offsets }) => {
    const moved = Array.from(
      { length: Math.max(part + 1, offsets[view]?.length ?? 0) },
      (_, index) => offsets[view]?.[index] ?? 0,
    );
    return { offsets: { ...offsets, [view]: moved.with(part, offset) } };
  });
}
