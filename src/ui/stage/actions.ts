import type { KeyRef } from '../../world/api';
import { usePlayer } from '../player/store';
import { backToNow } from '../player/transport';
import { refreshLive } from './live';
import { focusOn, useStage, type View } from './store';

/** Stays at the same step, so that one moment can be seen from both sides. */
export function showView(view: View): void {
  useStage.setState({ view });
  usePlayer.setState({ opened: [] });
}

export function openKey(key: KeyRef): void {
  backToNow();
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
