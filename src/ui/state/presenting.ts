import { keptStore } from '../kit/kept-store';
import { tabText } from '../kit/web-storage';
import { isSeveral } from './nodes';
import { useRun } from './store';
import { compared } from './versus';

/** Kept over a reload, since a clicker's "start" button sends F5. */
const PRESENTING = 'redscope.presenting';

export const usePresent = keptStore({ on: false }, (): void =>
  usePresent.setState({ on: tabText.getItem(PRESENTING) === 'true' }),
);

export function setPresenting(on: boolean): void {
  tabText.setItem(PRESENTING, String(on));
  usePresent.setState({ on });
  if (!on && document.fullscreenElement) void document.exitFullscreen();
}

/** An example starts a run of its own, which would end a lesson, derail a talk or leave a topology. */
export function useGuided(): boolean {
  const led = useRun(
    ({ run, status, versus }) =>
      Boolean(run?.lesson) || isSeveral(status) || compared({ versus }) !== undefined,
  );
  return usePresent((present) => present.on) || led;
}
