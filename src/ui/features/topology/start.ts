import type { Topology, Version } from '../../../world/api';
import { markBorrowed } from '../../state/current';
import { loadEmpty } from '../../state/load';
import { ask } from '../../state/connection';
import { selectClient } from '../../state/transcript';
import { record } from '../../state/update';
import { work } from '../../state/work';
import { START_APP, usePace } from './store';

/** A new run. A failover is for the sake of an application, so with Sentinel one is already writing. */
export function startTopology(topology: Topology, version?: Version): void {
  void work('replay', async () => {
    await loadEmpty(undefined, {}, topology, version);
    selectClient(1);
    usePace.setState({ pace: 1 });
    if (topology !== 'sentinel') return;
    record(await ask((world) => world.submit(1, START_APP)));
    markBorrowed();
  });
}
