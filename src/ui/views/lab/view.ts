import type { Frames, Request } from '../../../world/api';

export { LabView as View } from './LabView';

export const request = (): Request => ({ lab: true });

/** By hand the workers wait, so Step moves the one after the last that moved. */
export function stepLine({ lab }: Frames): string | null | undefined {
  if (!lab?.running) return null;
  if (!lab.byHand) return undefined;
  const last = lab.workers.findIndex(
    ({ name }) => name === lab.steps.findLast((step) => !step.background)?.worker,
  );
  const inTurn = [...lab.workers.slice(last + 1), ...lab.workers.slice(0, last + 1)];
  const next = inTurn.find(({ state, doing }) => state === 'held' && doing);
  return next ? `:lab step ${next.name}` : null;
}
