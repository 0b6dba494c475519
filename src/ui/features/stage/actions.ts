import type { KeyRef } from '../../../world/api';
import { usePlayer } from '../../state/cursor';
import { backToNow } from '../../state/transport';
import type { Overview } from '../topology/views';
import { refreshLive } from '../../state/frames';
import { focusOn, useStage, type View } from '../../state/focus';

/** Stays at the same step, so that one moment can be seen from both sides. */
export function showView(view: View): void {
  useStage.setState({ view, chosen: view, overview: null });
  usePlayer.setState({ opened: [] });
}

export function showOverview(overview: Overview): void {
  backToNow();
  useStage.setState({ overview });
}

export function openKey(key: KeyRef): void {
  backToNow();
  useStage.setState({ overview: null });
  focusOn({ view: 'key', db: key.db, key });
  refreshLive();
}

export function showDatabase(db: number): void {
  backToNow();
  focusOn({ db });
  refreshLive();
}

export function setFilter(filter: string): void {
  useStage.setState({ filter });
  refreshLive();
}

export function turnPage(part: number, offset: number): void {
  const { view, offsets } = useStage.getState();
  const moved = [...offsets[view]];
  moved[part] = offset;
  useStage.setState({ offsets: { ...offsets, [view]: moved } });
  refreshLive();
}
