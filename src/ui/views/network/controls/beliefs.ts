/** What a node believes, as rows of a table. */
import type { ClusterFrame } from '../../../../engine/inspect/cluster-frame';
import type { ReplicationFrame } from '../../../../engine/inspect/replication-frame';
import type { SentinelFrame } from '../../../../engine/inspect/sentinel-frame';
import type { NodeFrame } from '../../../../world/api';
import { count } from '../../../kit/drawing/format';
import type { controlText } from './text';

type Text = (typeof controlText)['en'];

/** Each value has a line of its own. */
export type Belief = [fact: keyof Text['facts'], ...values: string[]];

const MOST_RANGES = 3;

function ofReplication({ id, offset, link, replicas }: ReplicationFrame, text: Text): Belief[] {
  const rows: Belief[] = [
    ['id', `${id.slice(0, 8)}…`],
    ['offset', count(offset)],
  ];
  if (link) rows.push(['master', `${link.master}, ${text.links[link.state]}`]);
  if (!link || replicas.length > 0)
    rows.push(['replicas', ...replicas.map(({ port, acked }) => text.acked(port, acked))]);
  return rows;
}

function ofSentinel({ epoch, masters }: SentinelFrame, text: Text): Belief[] {
  const named = ({ port, sdown }: { port: number; sdown: boolean }): string =>
    `${port}${sdown ? ' SDOWN' : ''}`;
  return [
    ...masters.flatMap((master): Belief[] => [
      ['master', `${master.name} ${named(master)}${master.odown ? ' ODOWN' : ''}`],
      ['replicas', master.replicas.map(named).join(', ')],
      ['peers', master.peers.map(named).join(', ')],
      ['quorum', text.quorum(master.quorum, master.majority)],
      ['vote', master.vote ? text.vote(master.vote.leader, master.vote.epoch) : ''],
    ]),
    ['epoch', String(epoch)],
  ];
}

function ofCluster({ port, state, currentEpoch, nodes }: ClusterFrame): Belief[] {
  const slots = nodes.find((node) => node.port === port)?.slots ?? [];
  const ranges = slots
    .slice(0, MOST_RANGES)
    .map(([first, last]) => (first === last ? first : `${first}–${last}`));
  const suspects = nodes.filter(({ health }) => health !== 'ok');
  return [
    ['cluster', state],
    ['slots', ranges.join(', ') + (slots.length > MOST_RANGES ? '…' : '')],
    ['epoch', String(currentEpoch)],
    ['suspects', suspects.map((node) => `${node.port} ${node.health.toUpperCase()}`).join(', ')],
  ];
}

export function beliefsOf({ keys, replication, sentinel, cluster }: NodeFrame, text: Text): Belief[] {
  if (sentinel) return ofSentinel(sentinel, text);
  return [
    ['keys', count(keys)],
    ...(replication ? ofReplication(replication, text) : []),
    ...(cluster ? ofCluster(cluster) : []),
  ];
}
