/** The lines between machines: who replicates or writes to whom, and what is wrong with the way. */
import type { LinkFrame, NetworkFrame, NodeFrame, Site } from '../../../../world/api';
import { lapse, throughput } from '../../../../narrative/format';
import type { Sides } from './cast';

export interface Edge {
  from: Site;
  to: Site;
  /** A `plain` one is drawn only because it is cut or slow. */
  kind: 'replication' | 'client' | 'plain';
  /** A `silent` connection is open as far as one end knows, but nothing comes of it. */
  state: 'open' | 'silent' | 'closed';
  cut: 'none' | 'forth' | 'back' | 'both';
  /** Whether a wall of the partition stands in its way, so that it needs none of its own. */
  walled: boolean;
  /** Its delay and bandwidth, if they are unusual. */
  label: string;
}

/** Beyond these, such lines would hide the nodes. */
const MOST_PLAIN = 12;
const MOST_OF_A_CLIENT = 4;

interface Tie extends Pick<Edge, 'from' | 'to' | 'kind'> {
  connected: boolean;
}

function replicationTie({ site, master, replication, state }: NodeFrame): Tie[] {
  if (master === null) return [];
  const link = replication?.link;
  const connected = state !== 'down' && link?.state !== 'connect' && link?.state !== 'connecting';
  return [{ from: String(master), to: site, kind: 'replication', connected }];
}

function clientTies(client: Site, { app, connections, nodes }: NetworkFrame): Tie[] {
  const talked = nodes
    .filter(
      ({ site, kind, role }) =>
        (kind === 'redis' || role === 'master') &&
        connections.some(({ from, to }) => from === client && to === site),
    )
    .map(({ site }) => site);
  const target = app?.site === client && app.running ? app.target : null;
  const sites = target === null ? talked : [String(target)];
  return sites.length > MOST_OF_A_CLIENT
    ? []
    : sites.map((to) => ({ from: client, to, kind: 'client', connected: true }));
}

function qualityOf(links: (LinkFrame | undefined)[], { usual }: NetworkFrame): string {
  const delay = links.find((link) => link && link.delay !== usual.delay)?.delay;
  const limit = links.find((link) => link && link.bytesPerSecond !== usual.bytesPerSecond)?.bytesPerSecond;
  return [...(delay === undefined ? [] : [lapse(delay)]), ...(limit ? [throughput(limit)] : [])].join(' · ');
}

export function edgesOf(frame: NetworkFrame, sides: Sides): Edge[] {
  const links = new Map(frame.links.map((link) => [`${link.from}>${link.to}`, link]));
  const states = new Map(frame.nodes.map(({ site, state }) => [site, state]));
  const isWalled = ({ from, to }: Pick<Tie, 'from' | 'to'>): boolean =>
    sides.of.has(from) && sides.of.has(to) && sides.of.get(from) !== sides.of.get(to);
  const stands = (site: Site): boolean => states.has(site) || frame.clients.includes(site);
  const pairs = new Set<string>();
  const isFirst = ({ from, to }: Tie): boolean => {
    const pair = [from, to].sort().join();
    return from !== to && stands(from) && stands(to) && !pairs.has(pair) && Boolean(pairs.add(pair));
  };

  const ties = [
    ...frame.nodes.flatMap(replicationTie),
    ...frame.clients.flatMap((client) => clientTies(client, frame)),
  ].filter(isFirst);
  const plain = frame.links
    .filter((link) => !isWalled(link))
    .map(({ from, to }): Tie => ({ from, to, kind: 'plain', connected: true }))
    .filter(isFirst);

  return [...ties, ...plain.slice(0, MOST_PLAIN)].map(({ from, to, kind, connected }) => {
    const [forth, back] = [links.get(`${from}>${to}`), links.get(`${to}>${from}`)];
    const cut = forth?.cut ? (back?.cut ? 'both' : 'forth') : back?.cut ? 'back' : 'none';
    const ends = [states.get(from), states.get(to)];
    const mute = cut !== 'none' || ends.includes('off') || ends.includes('paused');
    const state =
      !connected || (kind !== 'replication' && kind !== 'plain' && ends.includes('down'))
        ? 'closed'
        : mute
          ? 'silent'
          : 'open';
    return {
      from,
      to,
      kind,
      state,
      cut,
      walled: isWalled({ from, to }),
      label: qualityOf([forth, back], frame),
    };
  });
}
