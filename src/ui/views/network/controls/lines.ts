/** The console lines behind the cards and menus. */
import type { NetworkFrame, NodeFrame, Site } from '../../../../world/api';
import { START_APP } from '../../../state/runs';

const USUAL_TIMEOUT = 1_000_000;
const BUS_PORTS = 10_000;

/** `:host` names all of a host's nodes, so those that are on it already are named again. */
export function hostLine({ nodes }: NetworkFrame, host: string, port: number): string {
  const ports = nodes.filter((node) => node.host === host || node.port === port).map((node) => node.port);
  return `:host ${host} ${ports.join(' ')}`;
}

/** Starts the application as it was last started, but for `rate`. A port whose node is gone is left out. */
export function appLine({ app, nodes }: NetworkFrame, rate?: string): string {
  if (!app) return START_APP;
  const port = nodes.some((node) => node.port === app.port) ? ` port ${app.port}` : '';
  const timeout = app.timeout === USUAL_TIMEOUT ? '' : ` timeout ${app.timeout / 1000}ms`;
  return `:app rate ${rate ?? app.rate}${port}${timeout}`;
}

/** A Sentinel that has no master called `shown` is told about its own first one. */
export function sentinelSetLines(nodes: NodeFrame[], shown: string, option: string, value: string): string {
  const lines = nodes.flatMap(({ port, sentinel }) => {
    const master = sentinel?.masters.find(({ name }) => name === shown) ?? sentinel?.masters[0];
    return master ? `:on ${port} SENTINEL SET ${master.name} ${option} ${value}` : [];
  });
  return lines.join('\n');
}

/** Whatever the text holds, it is a file and never a command. Comments are left out. */
export function confLine(conf: string): string {
  const lines = conf
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !/^(?:$|#|```|~~~)/.test(line));
  return `:add sentinel "${lines.map((line) => line.replace(/["\\]/g, '\\$&')).join('\\n')}"`;
}

export const isAlone = ({ cluster }: NodeFrame): boolean =>
  cluster?.nodes.length === 1 && cluster.nodes[0]!.slotCount === 0;

/** Null if no node of a cluster is running. */
export function joinLine({ nodes }: NetworkFrame, port: number): string | null {
  const member = nodes.find((node) => node.cluster && node.state === 'up' && !isAlone(node));
  return member ? `:on ${port} CLUSTER MEET 127.0.0.1 ${member.port}` : null;
}

export function addMemberLines(frame: NetworkFrame): string {
  const used = new Set(
    frame.nodes.flatMap(({ port, cluster }) => (cluster ? [port, port + BUS_PORTS] : port)),
  );
  // After the last, since the others may still remember a node that was removed.
  const known = frame.nodes.flatMap(({ cluster }) => cluster?.nodes.map(({ port }) => port) ?? []);
  if (known.length === 0) return ':add cluster';
  let port = Math.max(...known) + 1;
  while (used.has(port) || used.has(port + BUS_PORTS)) port++;
  return [`:add cluster ${port}`, joinLine(frame, port) ?? []].flat().join('\n');
}

/** A running master that is still in charge: one with a replica if there is any, and of those the chosen node. */
export function masterToCrash({ nodes }: NetworkFrame, chosen: Site): NodeFrame | undefined {
  const masters = nodes.filter(
    ({ role, state, writes }) => role === 'master' && state === 'up' && !writes?.successor,
  );
  const followed = masters.filter(({ port }) => nodes.some(({ master }) => master === port));
  return followed.find(({ site }) => site === chosen) ?? followed[0] ?? masters[0];
}
