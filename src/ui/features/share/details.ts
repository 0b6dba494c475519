/** A link's Details switch holds for the run or lesson that it opens. The visitor's own setting then comes back. */
import { lendDetails } from '../../state/preferences';
import { useRun } from '../../state/store';

let stopWatching = (): void => {};

export async function withDetails(details: boolean | undefined, open: () => Promise<void>): Promise<void> {
  if (details === undefined) return open();
  const before = useRun.getState().run;
  stopWatching();
  lendDetails(details);
  await open();
  const opened = useRun.getState().run;
  if (opened === before) return lendDetails(null);
  stopWatching = useRun.subscribe(({ run }) => {
    if (run?.id === opened?.id || (run?.lesson && opened?.lesson)) return;
    stopWatching();
    lendDetails(null);
  });
}
