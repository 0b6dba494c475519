/** Choosing a node, and talking to it. */
import type { Status } from '../../world/api';
import { submit } from './commands';
import { look } from './connection';
import { showWork } from './cursor';
import { withFrames } from './frames';
import { FIRST_PORT } from './spare-client';
import { useRun } from './store';
import { selectClient } from './transcript';

export function isSeveral(status: Status | null): boolean {
  return status !== null && (status.topology !== 'single' || status.nodes.length > 1);
}

export function portOf({ clients }: Status, client: number): number {
  return clients.find(({ id }) => id === client)?.port ?? FIRST_PORT;
}

/** Points the key list, the log and the views of one server at it. */
export async function chooseNode(port: number): Promise<void> {
  const { status: old } = useRun.getState();
  if (old?.node === port || !old?.nodes.some((node) => node.port === port)) return;
  const status = await look((world) => world.lookAt(port));
  if (!status) return;
  await withFrames(() => {
    const { shown, moment } = useRun.getState();
    // The last command's steps are another node's.
    showWork(null, 'latest');
    useRun.setState({ status, moment: shown ? null : moment });
  });
}

/** Goes to a console tab on that node, and opens one if there is none. */
export async function openConsole(port: number): Promise<void> {
  const { status, client } = useRun.getState();
  if (!status) return;
  const tabs = [client, 1, ...status.clients.map(({ id }) => id)];
  const existing = tabs.find((id) => portOf(status, id) === port);
  selectClient(existing ?? Math.max(...tabs) + 1);
  await (existing === undefined ? submit(`:connect ${port}`) : chooseNode(port));
}

export function restartLine(): string {
  const { status } = useRun.getState();
  return isSeveral(status) ? `:restart ${status?.node}` : ':restart';
}
