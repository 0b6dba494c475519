import { create } from 'zustand';
import { tabText } from '../kit/web-storage';

/** Kept over a reload, since a clicker's "start" button sends F5. */
const PRESENTING = 'redscope.presenting';

export const usePresent = create<{ on: boolean }>(() => ({ on: tabText.getItem(PRESENTING) === 'true' }));

export function setPresenting(on: boolean): void {
  tabText.setItem(PRESENTING, String(on));
  usePresent.setState({ on });
  if (!on && document.fullscreenElement) void document.exitFullscreen();
}
