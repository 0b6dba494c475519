import type { Topology, Version } from '../../world/api';
import { markBorrowed } from '../runs/current';
import { loadEmpty } from '../runs/load';
import { ask } from '../session/connection';
import { selectClient } from '../session/store';
import { record } from '../session/update';
import { work } from '../session/work';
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
