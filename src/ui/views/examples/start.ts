import { ask } from '../../state/connection';
import { markBorrowed } from '../../state/current';
import { recordingOf, standAtFirstStep } from '../../state/cursor';
import { inDialect } from '../../state/dialect';
import { focusOn } from '../../state/focus';
import { withFrames } from '../../state/frames';
import { loadEmpty } from '../../state/load';
import { useRun } from '../../state/store';
import { selectClient } from '../../state/transcript';
import { record, takeStage } from '../../state/update';
import { compared } from '../../state/versus';
import { work } from '../../state/work';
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
  picture,
}: Omit<Example, 'id' | 'next'> & { id: string; picture?: string }): void {
  void work('command', async () => {
    const present = useRun.getState().status?.version;
    const version = present && !notOn?.includes(present) ? present : '7.0';
    await loadEmpty(seed, { example: id, hold: 'example', view, picture }, 'single', version);
    const lines = setup.map((line) => inDialect(line, [version, compared()]));
    selectClient(CLIENT);
    // Apart, so that a closing `:wait` puts the cron's work on stage, and not the last command before it.
    const prepared = await ask((world) => world.submit(CLIENT, lines.join('\n')));
    record(prepared);
    const update = await ask((world) => world.submit(prepared.client ?? CLIENT, command));
    await withFrames(() => {
      record(update);
      if (!update.trace) return;
      takeStage(recordingOf(update.trace));
      focusOn({ view });
      standAtFirstStep();
    });
    markBorrowed();
    document.getElementById('stage')?.focus();
  });
}
