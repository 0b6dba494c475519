import { standAtFirstStep, recordingOf, takeStage } from '../../state/present';
import { markBorrowed } from '../../state/current';
import { loadEmpty } from '../../state/load';
import { ask } from '../../state/connection';
import { selectClient, useSession } from '../../state/transcript';
import { record } from '../../state/update';
import { work } from '../../state/work';
import { refreshLive } from '../../state/frames';
import { focusOn } from '../../state/focus';
import { inDialect } from '../../features/versions/dialect';
import { compared } from '../../state/versus';
import type { Example } from './library';

const CLIENT = 1;

/** In a run of its own, with the clock held, so that the cron finishes nothing before it has been seen. */
export function startExample({
  id,
  seed,
  notOn,
  setup,
  command,
  view,
}: Omit<Example, 'id' | 'next'> & { id: string }): void {
  void work('command', async () => {
    const present = useSession.getState().status?.version;
    const version = present && !notOn?.includes(present) ? present : '7.0';
    await loadEmpty(seed, { example: id, hold: 'example' }, 'single', version);
    const lines = setup.map((line) => inDialect(line, [version, compared()]));
    selectClient(CLIENT);
    // Apart, so that a closing `:wait` puts the cron's work on stage, and not the last command before it.
    const prepared = await ask((world) => world.submit(CLIENT, lines.join('\n')));
    record(prepared);
    const update = await ask((world) => world.submit(prepared.client ?? CLIENT, command));
    record(update);
    markBorrowed();
    if (update.trace) {
      takeStage(recordingOf(update.trace));
      focusOn({ view });
      standAtFirstStep(update.trace.trace);
    }
    refreshLive();
    document.getElementById('stage')?.focus();
  });
}
