/** Choosing a node, and talking to it. */
import type { Status } from '../../world/api';
import { FIRST_PORT } from './spare-client';
import { load } from './cursor';
import { submit } from './commands';
import { look } from './connection';
import { selectClient, useSession } from './transcript';
import { refreshLive } from './frames';

export function isSeveral(status: Status | null): boolean {
  return status !== null && (status.topology !== 'single' || status.nodes.length > 1);
}

export function portOf({ clients }: Status, client: number): number {
  return clients.find(({ id }) => id === client)?.port ?? FIRST_PORT;
}

/** Points the key list, the log and the views of one server at it. */
export async function chooseNode(port: number): Promise<void> {
  const { status: old } = useSession.getState();
  if (old?.node === port || !old?.nodes.some((node) => node.port === port)) return;
  const status = await look((world) => world.lookAt(port));
  if (!status) return;
  useSession.setState({ status });
  // The last command's steps are another node's.
  load(null, 'latest');
  refreshLive();
}

/** Goes to a console tab on that node, and opens one if there is none. */
export async function openConsole(port: number): Promise<void> {
  const { status, client } = useSession.getState();
  if (!status) return;
  const tabs = [client, 1, ...status.clients.map(({ id }) => id)];
  const existing = tabs.find((id) => portOf(status, id) === port);
  selectClient(existing ?? Math.max(...tabs) + 1);
  await (existing === undefined ? submit(`:connect ${port}`) : chooseNode(port));
}

export function restartLine(): string {
  const { status } = useSession.getState();
  return isSeveral(status) ? `:restart ${status?.node}` : ':restart';
}
