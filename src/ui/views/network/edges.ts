/** The lines between machines: who replicates, watches or writes to whom, and what is wrong with the way. */
import type { LinkFrame, NetworkFrame, NodeFrame, Site } from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { lapse, throughput } from '../../narration/events/format';
import { networkText } from './common/text';

export interface Edge {
  from: Site;
  to: Site;
  /** A `plain` one is drawn only because it is cut or slow. */
  kind: 'replication' | 'watch' | 'peer' | 'client' | 'plain';
  /** A `silent` connection is open as far as one end knows, but nothing comes of it. */
  state: 'open' | 'silent' | 'closed';
  cut: 'none' | 'forth' | 'back' | 'both';
  label: string;
}

/** Beyond these, such lines would hide the nodes. */
const MOST_PLAIN = 12;
const MOST_OF_A_CLIENT = 4;

interface Tie extends Pick<Edge, 'from' | 'to' | 'kind'> {
  connected: boolean;
  note?: string;
}

function replicationTie({ site, master, replication, state }: NodeFrame, language: Language): Tie[] {
  if (master === null) return [];
  const text = networkText[language];
  const link = replication?.link;
  const share = link?.transfer?.total
    ? ` ${Math.floor((100 * link.transfer.received) / link.transfer.total)}%`
    : '';
  const notes = {
    connect: '',
    connecting: '',
    connected: '',
    handshake: text.handshake,
    sync: text.syncing + share,
  };
  const connected = state !== 'down' && link?.state !== 'connect' && link?.state !== 'connecting';
  return [
    { from: String(master), to: site, kind: 'replication', connected, note: link ? notes[link.state] : '' },
  ];
}

function sentinelTies({ site, sentinel }: NodeFrame): Tie[] {
  return (sentinel?.masters ?? []).flatMap(({ port, connected, peers }): Tie[] => {
    const next = peers.filter((peer) => peer.port > Number(site)).sort((a, b) => a.port - b.port)[0];
    const watch: Tie = { from: site, to: String(port), kind: 'watch', connected };
    if (!next) return [watch];
    return [watch, { from: site, to: String(next.port), kind: 'peer', connected: next.connected }];
  });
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

export function edgesOf(frame: NetworkFrame, sides: Site[][], language: Language): Edge[] {
  const text = networkText[language];
  const links = new Map(frame.links.map((link) => [`${link.from}>${link.to}`, link]));
  const states = new Map(frame.nodes.map(({ site, state }) => [site, state]));
  const sideOf = new Map(sides.flatMap((sites, side) => sites.map((site) => [site, side])));
  const pairs = new Set<string>();
  const isFirst = ({ from, to }: Tie): boolean => {
    const pair = [from, to].sort().join();
    return from !== to && sideOf.has(from) && sideOf.has(to) && !pairs.has(pair) && Boolean(pairs.add(pair));
  };

  const ties = [
    ...frame.nodes.flatMap((node) => replicationTie(node, language)),
    ...frame.nodes.flatMap(sentinelTies),
    ...frame.clients.flatMap((client) => clientTies(client, frame)),
  ].filter(isFirst);
  // Cuts between the sides of a partition are told by the rings around its nodes.
  const plain = frame.links
    .filter(({ from, to }) => sideOf.get(from) === sideOf.get(to))
    .map(({ from, to }): Tie => ({ from, to, kind: 'plain', connected: true }))
    .filter(isFirst);

  return [...ties, ...plain.slice(0, MOST_PLAIN)].map(({ from, to, kind, connected, note }) => {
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
    const news = kind === 'replication' && (state === 'open' ? note : text[state]);
    const label = [news, qualityOf([forth, back], frame)].filter(Boolean).join(' · ');
    return { from, to, kind, state, cut, label };
  });
}
